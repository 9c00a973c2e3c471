-- Uses the language server as a person would, and prints what the editor then shows, as JSON.
local seen = {}

local function request(method, line, character)
  local parameters = { textDocument = vim.lsp.util.make_text_document_params() }
  parameters.position = { line = line, character = character }
  parameters.range = { start = parameters.position, ["end"] = parameters.position }
  for _, reply in pairs(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, 30000)) do
    return reply.result
  end
end

local function wait_for_findings(count)
  return vim.wait(30000, function() return #vim.diagnostic.get(0) == count end)
end

local function run()
  vim.cmd("edit extra.yaml")
  assert(wait_for_findings(1), "no finding came")
  local finding = vim.diagnostic.get(0)[1]
  local line = vim.api.nvim_buf_get_lines(0, finding.lnum, finding.lnum + 1, true)[1]
  seen.marked = line:sub(finding.col + 1, finding.end_col)
  vim.lsp.util.apply_workspace_edit(request("codeAction", finding.lnum, 0)[1].edit, "utf-16")
  assert(wait_for_findings(0), "the quick fix did not clear the finding")
  seen.fixed = vim.api.nvim_buf_get_lines(0, finding.lnum, finding.lnum + 1, true)[1]
  seen.hover = request("hover", 8, 21).contents.value
  seen.definition = request("definition", 8, 21)[1].range.start.line
  seen.outline = vim.tbl_map(function(symbol) return symbol.name end, request("documentSymbol", 0, 0))
  seen.completion = vim.tbl_map(function(item) return item.label end, request("completion", 8, 20))
end

local _, problem = pcall(run)
seen.problem = problem
io.stdout:write(vim.fn.json_encode(seen))
vim.cmd("qall!")
