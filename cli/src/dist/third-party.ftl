<#-- The template of THIRD-PARTY.txt, which license-maven-plugin fills in. -->
Third-party software in plaza
=============================

The folder lib holds these libraries, unchanged. The text of the Apache License
is in licenses/Apache-2.0.txt. A library's own licence and notices, if it has
any, are in the folder under licenses that is named after its group.

<#list dependencyMap as entry>
<#assign library = entry.getKey()>
${library.groupId}:${library.artifactId}:${library.version}
    ${entry.getValue()?join(", ")}
<#if library.url??>
    ${library.url}
</#if>
</#list>

Software within other files
---------------------------

Each HTML page that plaza writes holds a copy of uPlot, with its licence.

lz4-java holds native builds of LZ4 and of xxHash (Copyright (C) 2012-2016, Yann
Collet). Both are under the BSD-2-Clause licence in licenses/at.yawk.lz4.

okhttp-jvm holds the Public Suffix List, under the licence in
licenses/MPL-2.0.txt. Its source is at https://publicsuffix.org/list/.

Netty and Jackson hold code from other projects, which their notices name.

The Javadoc holds scripts that the JDK adds to it, such as jQuery. The JDK's
notices for them are in javadoc/engine/legal and javadoc/loadgen/legal.
