# Read each time cpack runs. The project has no address, so whoever passes a package on gives their own.
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
    set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
else()
    set(CPACK_PACKAGE_CONTACT "The Trestle contributors <no-address@trestle.invalid>")
endif()
