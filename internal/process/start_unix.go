//go:build unix

package process

import (
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"

	"github.com/interlock/interlock/internal/process/keeper"
)

// withholdDescriptors keeps from every child those that the host itself was started
// with. They may lead to the user's own files and pipes.
func withholdDescriptors() error {
	dir, err := os.Open("/dev/fd")
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }() // nothing was written
	names, err := dir.Readdirnames(0)
	for _, name := range names {
		if fd, _ := strconv.Atoi(name); fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
	return err
}

func start(cmd *exec.Cmd) (kill func(), err error) {
	if cmd.Path, err = keeper.Executable(); err != nil {
		return nil, err
	}
	if err := withholdDescriptors(); err != nil {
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
