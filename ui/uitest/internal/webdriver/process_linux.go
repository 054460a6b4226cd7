package webdriver

import "syscall"

// DiesWithParent ends a program even if the test is killed.
var DiesWithParent = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
