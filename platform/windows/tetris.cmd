@echo off
rem Double-click to play. It prefers py, since a bare python may only open the Microsoft Store.
setlocal
set interpreter=python
py -3 -c "" >nul 2>nul
if not errorlevel 1 set interpreter=py -3
%interpreter% "%~dp0..\..\tetris.py" %*
set status=%errorlevel%
if %status%==9009 echo Tetris needs Python 3.9 or newer, from https://www.python.org/downloads/
rem Keep the window open, so that a message can be read.
if not %status%==0 pause
exit /b %status%
