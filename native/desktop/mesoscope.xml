<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mesoscope">
    <comment>Mesoscope project</comment>
    <icon name="mesoscope"/>
    <glob pattern="*.mesoscope"/>
  </mime-type>
</mime-info>
