//go:build !linux && !js

package webdriver

import "syscall"

// DiesWithParent asks for nothing where the system cannot do that.
var DiesWithParent *syscall.SysProcAttr
