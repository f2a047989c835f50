<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmscreen">
    <comment>GM Screen campaign</comment>
    <comment xml:lang="pl">Kampania GM Screen</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gm-screen"/>
    <glob pattern="*.gmscreen"/>
    <!-- Above plain SQLite's 50. The application id is at byte 68 of the header. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="GMSc"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
