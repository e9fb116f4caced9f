<?xml version="1.0" encoding="UTF-8"?>
<!-- The project has no domain, so the ID is under "local" and there is no home page. -->
<component type="desktop-application">
  <id>local.trestle.Trestle</id>
  <name>Trestle</name>
  <summary>View and edit Ratchet &amp; Clank, Titanfall and TotemTech levels</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Trestle is a level viewer and editor for people who mod and study three game engines. It opens a file as it
      is, shows what the game does with it, says what is broken, and saves without touching a byte that you did not
      change.
    </p>
    <p>It holds no game data; its demo levels are synthetic.</p>
  </description>
  <launchable type="desktop-id">trestle.desktop</launchable>
  <provides>
    <binary>trestle</binary>
    <binary>trestle-cli</binary>
    <mediatype>application/x-ratchet-level</mediatype>
    <mediatype>application/x-titanfall-map</mediatype>
    <mediatype>application/x-totemtech-archive</mediatype>
    <mediatype>application/x-totemtech-surface</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
