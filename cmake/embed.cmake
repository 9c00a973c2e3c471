# Turns data and docs into C++ when CMake configures, which it does again whenever they change.
set(countercheck_generated ${PROJECT_BINARY_DIR}/generated)

function(countercheck_read path result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Leaves an unchanged file alone, so that nothing is compiled again.
function(countercheck_write name text)
  file(WRITE ${countercheck_generated}/${name}.new "${text}")
  configure_file(${countercheck_generated}/${name}.new ${countercheck_generated}/${name} COPYONLY)
  file(REMOVE ${countercheck_generated}/${name}.new)
endfunction()

# data/NAME.tsv becomes NAME.inc, with a call NAME_row("field"sv, ...) for each line below the
# header.
function(countercheck_embed_table name)
  countercheck_read(data/${name}.tsv text)
  string(REGEX MATCH "^(#[^\n]*\n)*[^\n]*\n" head "${text}")
  string(LENGTH "${head}" head_length)
  string(SUBSTRING "${text}" ${head_length} -1 text)
  string(STRIP "${text}" text)
  string(REPLACE "\t" "\"sv, \"" text "${text}")
  string(REPLACE "\n" "\"sv),\n${name}_row(\"" text "${text}")
  countercheck_write(${name}.inc "${name}_row(\"${text}\"sv),\n")
endfunction()

# A text file becomes one string literal.
function(countercheck_embed_text path name)
  countercheck_read(${path} text)
  countercheck_write(${name} "R\"embedded(${text})embedded\"\n")
endfunction()
