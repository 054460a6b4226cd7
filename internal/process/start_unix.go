//go:build unix

package process

import (
	"os"
	"os/exec"
	"sync"
	"syscall"

	"github.com/interlock/interlock/internal/process/keeper"
)

func start(cmd *exec.Cmd) (kill func(), err error) {
	if cmd.Path, err = keeper.Executable(); err != nil {
		return nil, err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = theirs.Close() }()
	kill = sync.OnceFunc(func() { _ = ours.Close() })
	cmd.Args = append([]string{keeper.Name}, cmd.Args...)
	cmd.ExtraFiles = append([]*os.File{theirs}, cmd.ExtraFiles...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}
