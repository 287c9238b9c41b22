<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-passlight+json">
    <comment>Passlight runs</comment>
    <sub-class-of type="application/json"/>
    <icon name="passlight"/>
    <glob pattern="*.passlight"/>
  </mime-type>
</mime-info>
