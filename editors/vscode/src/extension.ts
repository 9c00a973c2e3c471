// Starts `countercheck lsp` on the machine that has the files, and shows its target.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** The server's answer to `countercheck/target`. */
interface Target {
  hardware: string;
  releases: string[];
  description: string;
}

// The server is silent on the files of these languages that are not for the profiler.
const languages = [
  "yaml",
  "json",
  "plaintext",
  "shellscript",
  "python",
  "markdown",
  "makefile",
  "ini",
];
const openSettings = {
  title: "Open Settings",
  command: "workbench.action.openSettings",
  arguments: ["countercheck."],
};

let client: LanguageClient | undefined;
let untoldProblem: string | undefined;
let status: vscode.StatusBarItem;
let output: vscode.OutputChannel;

function serverArguments(settings: vscode.WorkspaceConfiguration): string[] {
  const flags = { gpus: "--gpu", architectures: "--arch", rocm: "--rocm" };
  const target = Object.entries(flags).flatMap(([setting, flag]) =>
    [settings.get<string[]>(setting, [])].flat().map((value) => `${flag}=${value}`),
  );
  return ["lsp", ...target];
}

/** Why the program cannot be used, if it cannot. */
async function problemWith(program: string, cwd: string | undefined): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(program, ["--version"], { cwd, timeout: 30_000 });
    if (stdout.startsWith("countercheck")) return undefined;
    return `'${program}' is another program. Install countercheck`;
  } catch (failure) {
    const { code, message } = failure as NodeJS.ErrnoException;
    const machine = vscode.env.remoteName ? "the remote machine" : "this machine";
    return code === "ENOENT"
      ? `the program '${program}' was not found on ${machine}. Install it there`
      : `the program '${program}' does not run on ${machine}: ${message.trim()}. Mend that`;
  }
}

// Without the server, only a guess can spare the projects that have nothing to do with GPUs.
async function tellOfProblem(document: vscode.TextDocument | undefined): Promise<void> {
  if (!untoldProblem || !/rocprof|pmc|architectures/.test(document?.getText() ?? "")) return;
  const message = `countercheck: ${untoldProblem}, or set countercheck.path.`;
  untoldProblem = undefined;
  status.text = "$(error) countercheck cannot start";
  status.tooltip = message;
  status.show();
  if (await vscode.window.showErrorMessage(message, openSettings.title)) {
    await vscode.commands.executeCommand(openSettings.command, ...openSettings.arguments);
  }
}

async function showTarget(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!client?.isRunning()) return tellOfProblem(document);
  const textDocument = document && client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const target =
    textDocument &&
    (await client
      .sendRequest<Target | null>("countercheck/target", { textDocument })
      .catch(() => null)); // The server is restarting.
  if (!target) return status.hide();
  const parts = [target.hardware, `ROCm ${target.releases.join(", ")}`];
  status.text = `$(chip) ${parts.filter(Boolean).join(" · ")}`;
  status.tooltip = `countercheck checks this file for ${target.description}`;
  status.show();
}

async function restart(): Promise<void> {
  await deactivate();
  status.hide();
  const settings = vscode.workspace.getConfiguration("countercheck");
  const command = (settings.get<string>("path") || "countercheck").replace(/^~(?=\/)/, homedir());
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  untoldProblem = await problemWith(command, cwd);
  if (untoldProblem) return void showTarget();

  client = new LanguageClient(
    "countercheck",
    { command, args: serverArguments(settings), options: { cwd } },
    {
      documentSelector: ["file", "untitled"].flatMap((scheme) =>
        languages.map((language) => ({ scheme, language })),
      ),
      outputChannel: output,
      middleware: {
        handleDiagnostics(uri, diagnostics, next) {
          next(uri, diagnostics);
          void showTarget();
        },
      },
    },
  );
  await client.start();
}

export function activate(context: vscode.ExtensionContext): void {
  status = vscode.window.createStatusBarItem("target", vscode.StatusBarAlignment.Right);
  status.name = "countercheck's target";
  status.command = openSettings;
  output = vscode.window.createOutputChannel("countercheck");

  // One at a time, since settings change with each keystroke. The client shows its own failures.
  let restarting = Promise.resolve();
  const queueRestart = (): void => {
    restarting = restarting.then(restart).catch((failure) => output.appendLine(String(failure)));
  };
  const configurations = vscode.workspace.createFileSystemWatcher("**/.countercheck.yaml");
  context.subscriptions.push(
    status,
    output,
    configurations,
    configurations.onDidCreate(queueRestart),
    configurations.onDidChange(queueRestart),
    configurations.onDidDelete(queueRestart),
    vscode.commands.registerCommand("countercheck.restart", queueRestart),
    vscode.window.onDidChangeActiveTextEditor(() => void showTarget()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("countercheck")) queueRestart();
    }),
  );
  queueRestart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}
