//go:build unix && !linux

package keeper

import (
	"os"
	"syscall"
)

// Executable names the running binary.
func Executable() (string, error) { return os.Executable() }

// macOS has no subreaper, so the keeper's reach is the program's process group.
func adoptOrphans(*syscall.SysProcAttr) error { return nil }

func killOrphans() {}
