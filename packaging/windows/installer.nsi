; Installs for one user, and so needs no administrator. build.sh defines VERSION, STAGE, ICON and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Trestle"
OutFile "${OUTPUT}"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Trestle"
InstallDir "$LOCALAPPDATA\Programs\Trestle"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Trestle"
VIAddVersionKey FileDescription "Trestle installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\trestle.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Other programs use most of these endings too, so Trestle joins "Open with" and takes none from them.
!macro EachFileType ACTION
    !insertmacro ${ACTION} .wad
    !insertmacro ${ACTION} .bsp
    !insertmacro ${ACTION} .vpk
    !insertmacro ${ACTION} .iso
    !insertmacro ${ACTION} .gcm
    !insertmacro ${ACTION} .dgc
    !insertmacro ${ACTION} .dps
    !insertmacro ${ACTION} .tsurface
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro AddFileType ENDING
    WriteRegStr HKCU "Software\Classes\${ENDING}\OpenWithProgids" Trestle.Level ""
!macroend

!macro RemoveFileType ENDING
    DeleteRegValue HKCU "Software\Classes\${ENDING}\OpenWithProgids" Trestle.Level
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Trestle.lnk" "$INSTDIR\trestle.exe"

    WriteRegStr HKCU "Software\Classes\Trestle.Level" "" "Game level"
    WriteRegStr HKCU "Software\Classes\Trestle.Level\DefaultIcon" "" "$INSTDIR\trestle.exe,0"
    WriteRegStr HKCU "Software\Classes\Trestle.Level\shell\open\command" "" '"$INSTDIR\trestle.exe" "%1"'
    !insertmacro EachFileType AddFileType

    WriteRegStr HKCU "${ENTRY}" DisplayName "Trestle"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\trestle.exe"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; Settings, recovery files and backups stay.
Section Uninstall
    !include "${STAGE}/../removal.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Trestle.lnk"
    DeleteRegKey HKCU "Software\Classes\Trestle.Level"
    !insertmacro EachFileType RemoveFileType
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
