<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-uproar-project">
    <comment>Uproar project</comment>
    <comment xml:lang="zh_CN">Uproar 项目</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="uproar"/>
    <glob pattern="*.uproar"/>
  </mime-type>
</mime-info>
