//go:build !js

package sandbox

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/interlock/interlock/internal/workspace"
)

// Shell returns the program that runs a command line, inside or out: bash where
// there is one. It is "" on a Windows that has none.
func Shell(workspaces *workspace.Set) string {
	if runtime.GOOS != "windows" {
		return cmp.Or(workspaces.Program("bash"), "/bin/sh")
	}
	// The bash on Windows' own PATH enters another system. Git's is not on the PATH, but beside its git.
	if git := workspaces.Program("git"); git != "" {
		for _, place := range []string{`..\bin\bash.exe`, `..\..\bin\bash.exe`} {
			if path, err := exec.LookPath(filepath.Join(filepath.Dir(git), place)); err == nil {
				return path
			}
		}
	}
	return workspaces.Program("sh")
}
