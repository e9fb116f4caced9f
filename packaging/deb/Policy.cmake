# Run by cpack on the installed tree: what Debian's policy wants to be otherwise than cmake --install leaves it.

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")

file(COPY_FILE "${share}/doc/trestle/LICENSE" "${share}/doc/trestle/copyright")
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

execute_process(COMMAND date --rfc-email OUTPUT_VARIABLE date COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${share}/doc/trestle/changelog" "trestle (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source tree, whose Git history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}")

file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n ${pages} "${share}/doc/trestle/changelog" COMMAND_ERROR_IS_FATAL ANY)
