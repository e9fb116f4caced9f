<?xml version="1.0" encoding="UTF-8"?>
<!-- Disc images are left out: their first sectors do not tell a game's from any other. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ratchet-level">
    <comment>Ratchet &amp; Clank level</comment>
    <icon name="trestle"/>
    <glob pattern="*.wad"/>
    <!-- Doom and the Wii use the extension too. The header's size, and a first part in sector 1. -->
    <magic priority="30">
      <match type="little32" offset="0" value="0x30">
        <match type="little32" offset="16" value="1"/>
      </match>
      <match type="little32" offset="0" value="0x60">
        <match type="little32" offset="16" value="1"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-titanfall-map">
    <comment>Titanfall map</comment>
    <icon name="trestle"/>
    <!-- By content alone: Quake and Source maps have the same extension. -->
    <magic>
      <match type="string" offset="0" value="rBSP"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-totemtech-archive">
    <comment>TotemTech archive</comment>
    <icon name="trestle"/>
    <glob pattern="*.dgc"/>
    <glob pattern="*.dps"/>
    <magic>
      <match type="string" offset="0" value="TotemTech Data v"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-totemtech-surface">
    <comment>TotemTech surface</comment>
    <icon name="trestle"/>
    <glob pattern="*.tsurface"/>
  </mime-type>
</mime-info>
