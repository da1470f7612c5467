# windup_embed(TARGET SYMBOL BASE FILES...) compiles files into a target, as
# `const wu_embedded SYMBOL[]` (see src/base/embedded.h), named by their paths from BASE.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(windup_embed target symbol base)
    set(output ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DBASE=${base} "-DFILES=${ARGN}"
              -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(arrays "#include \"base/embedded.h\"\n")
set(table "const wu_embedded ${SYMBOL}[] = {\n")
set(number 0)
foreach(path IN LISTS FILES)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(RELATIVE_PATH name ${BASE} ${path})
  string(APPEND arrays "static const unsigned char file${number}[] = {${bytes}0};\n")
  string(APPEND table "{\"${name}\", (const char *)file${number}, sizeof file${number} - 1},\n")
  math(EXPR number "${number} + 1")
endforeach()
file(WRITE ${OUTPUT} "${arrays}${table}{0}};\n")
