//go:build unix && !linux

package process

import (
	"os"
	"syscall"
)

func executable() (string, error) { return os.Executable() }

// macOS has no subreaper, so the keeper's reach is the program's process group.
func adoptOrphans(*syscall.SysProcAttr) error { return nil }

func killOrphans() {}
