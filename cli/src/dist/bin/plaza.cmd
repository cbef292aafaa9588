@echo off
rem Runs plaza. JAVA_HOME chooses the Java, and PLAZA_JAVA_OPTS adds flags for it.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow -Dio.netty.allocator.type=pooled -Dio.netty.leakDetection.level=disabled -XX:+AlwaysActAsServerClassMachine -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 %PLAZA_JAVA_OPTS% -cp "%~dp0..\lib\*" plaza.cli.Main %*
exit /b %ERRORLEVEL%
