@ECHO OFF
REM Runs each program of the benchmark. 130 is the exit code after Ctrl-C.
BENCH %1 %2 %3 %4 %5 %6 %7 %8 %9
IF NOT ERRORLEVEL 130 BENCH2 %1 %2 %3 %4 %5 %6 %7 %8 %9
IF NOT ERRORLEVEL 130 BENCH3 %1 %2 %3 %4 %5 %6 %7 %8 %9
IF NOT ERRORLEVEL 130 BENCH4 %1 %2 %3 %4 %5 %6 %7 %8 %9
IF NOT ERRORLEVEL 130 BENCH5 %1 %2 %3 %4 %5 %6 %7 %8 %9
