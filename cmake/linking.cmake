# What the libraries export, and what a program that links the static one needs beside it.

function(countercheck_export_only target version_script)
  target_link_options(${target} PRIVATE LINKER:--version-script=${version_script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${version_script})
endfunction()

# The C++ runtime, which a C compiler does not link by itself.
function(countercheck_cxx_runtime result)
  set(libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_DUPLICATES libraries)
  list(TRANSFORM libraries PREPEND -l REGEX "^[^/-]")
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# The linker flags for an installed library.
function(countercheck_link_flags imported name result)
  get_target_property(location ${imported} LOCATION)
  get_filename_component(folder "${location}" DIRECTORY)
  if(folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    set(${result} -l${name} PARENT_SCOPE)
  else()
    set(${result} -L${folder} -l${name} PARENT_SCOPE)
  endif()
endfunction()

# Links the objects, yaml-cpp and libstdc++ into one object in which only the C API is global, so
# that it suits a host with an older compiler or another yaml-cpp.
function(countercheck_seal output)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -Wl,--force-group-allocation -o ${output}
            $<TARGET_OBJECTS:countercheck_capi> $<TARGET_FILE:countercheck_core>
            $<TARGET_FILE:${countercheck_yaml}> -l:libstdc++.a
    # objcopy makes a "unique" symbol local only once it is weak.
    COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z* ${output}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=countercheck_* --strip-debug ${output}
    DEPENDS countercheck_capi $<TARGET_OBJECTS:countercheck_capi> countercheck_core
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Gives the static library its contents. Its property COUNTERCHECK_LINK_FLAGS holds what remains to
# be linked, for countercheck.pc.
function(countercheck_fill_archive archive)
  if(COUNTERCHECK_SELF_CONTAINED)
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/countercheck.o)
    countercheck_seal(${sealed})
    target_sources(${archive} PRIVATE ${sealed})
    set_target_properties(${archive} PROPERTIES LINKER_LANGUAGE C)
    # It is one object, so the linker must drop by section what a program does not call.
    set(flags -Wl,--gc-sections -lm -lpthread -ldl)
  else()
    foreach(folder countercheck_capi ${core_folders})
      target_sources(${archive} PRIVATE $<TARGET_OBJECTS:${folder}>)
    endforeach()
    set(flags -ldl)
    set(names yaml-cpp fmt)
    set(targets ${countercheck_yaml} ${countercheck_fmt})
    foreach(name target IN ZIP_LISTS names targets)
      get_target_property(imported ${target} IMPORTED)
      if(imported)
        countercheck_link_flags(${target} ${name} more)
        list(APPEND flags ${more})
      else()  # A fetched library is not installed, so it travels inside ours.
        target_sources(${archive} PRIVATE $<TARGET_OBJECTS:${name}>)
      endif()
    endforeach()
    countercheck_cxx_runtime(runtime)
    list(APPEND flags ${runtime})
  endif()
  target_link_libraries(${archive} INTERFACE ${flags})
  set_target_properties(${archive} PROPERTIES COUNTERCHECK_LINK_FLAGS "${flags}")
endfunction()

# Loading the C++ runtime and relocating the tables would take a usual check past its budget. Where
# a static library is missing, as it often is on RHEL, the program is linked as usual.
function(countercheck_start_quickly program)
  set(CMAKE_REQUIRED_LINK_OPTIONS -no-pie -static-libstdc++ -static-libgcc LINKER:--as-needed)
  set(probe "int main() { throw 0; }")
  set(yaml_archive)
  set(fmt_source)
  # A shared yaml-cpp or fmt would load the runtime all the same.
  get_target_property(kind ${countercheck_yaml} TYPE)
  if(kind STREQUAL SHARED_LIBRARY)
    get_target_property(location ${countercheck_yaml} LOCATION)
    get_filename_component(folder ${location} DIRECTORY)
    set(yaml_archive ${folder}/libyaml-cpp.a)
    set(CMAKE_REQUIRED_LIBRARIES ${yaml_archive})
  endif()
  get_target_property(kind ${countercheck_fmt} TYPE)
  if(kind STREQUAL SHARED_LIBRARY)
    get_target_property(CMAKE_REQUIRED_INCLUDES ${countercheck_fmt} INTERFACE_INCLUDE_DIRECTORIES)
    set(fmt_source ${PROJECT_SOURCE_DIR}/tools/static_fmt.cpp)
    string(PREPEND probe "#include \"${fmt_source}\"\n")
  endif()
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles("${probe}" COUNTERCHECK_LINKS_STATICALLY)
  if(COUNTERCHECK_LINKS_STATICALLY)
    target_sources(${program} PRIVATE ${fmt_source})
    set_property(SOURCE ${fmt_source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(${program} PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
    # After our own archive, and before the shared library, which is then not needed.
    target_link_libraries(${program} PRIVATE $<TARGET_FILE:countercheck_core> ${yaml_archive})
  endif()
endfunction()
