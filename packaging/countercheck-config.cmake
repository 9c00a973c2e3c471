# Defines countercheck::countercheck (shared) and countercheck::static. C projects can link either.
include("${CMAKE_CURRENT_LIST_DIR}/countercheck-targets.cmake")
