//go:build unix

// Package keeper turns this executable into the parent of a process tree, which it
// kills when the host lets go of it or dies.
//
// Go initialises a package once its imports are ready. This one has few, so a keeper
// runs before the host's larger packages spend milliseconds on their tables.
package keeper

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

const (
	// Name is the argv[0] that turns this executable into a keeper.
	Name = "interlock-keeper"
	// lifelineFD is a pipe whose other end only the host holds. The kernel closes
	// it however the host dies.
	lifelineFD = 3
	// cannotRun is the status that a shell gives a program that it cannot start.
	cannotRun = 126
)

// The check is here so that no main function or test can forget it.
func init() {
	if len(os.Args) > 1 && os.Args[0] == Name {
		// Not os.Exit, which runs the coverage and race detector hooks of a test.
		syscall.Exit(keep(os.Args[1:]))
	}
}

// keep runs a program until it exits or the lifeline closes, then kills what is
// left of it.
func keep(args []string) (status int) {
	syscall.CloseOnExec(lifelineFD)
	end := make(chan os.Signal, 1)
	signal.Notify(end, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	exits := make(chan os.Signal, 1)
	signal.Notify(exits, syscall.SIGCHLD)

	pid, err := spawn(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", args[0], err)
		return cannotRun
	}
	defer killOrphans()
	defer func() { _ = syscall.Kill(-pid, syscall.SIGKILL) }()
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		end <- syscall.SIGHUP
	}()
	for {
		select {
		case <-end:
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have left its group
			return 128 + int(syscall.SIGKILL)
		case <-exits:
			if status, exited := reap(pid); exited {
				return status
			}
		}
	}
}

func spawn(args []string) (pid int, err error) {
	attr := &syscall.SysProcAttr{Setpgid: true}
	if err := adoptOrphans(attr); err != nil {
		return 0, err
	}
	return syscall.ForkExec(args[0], args, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: attr})
}

// reap collects every child that has exited, and reports whether pid is one.
func reap(pid int) (status int, exited bool) {
	for {
		var state syscall.WaitStatus
		child, err := syscall.Wait4(-1, &state, syscall.WNOHANG, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case child <= 0:
			return status, exited
		case child == pid && state.Signaled():
			status, exited = 128+int(state.Signal()), true
		case child == pid:
			status, exited = state.ExitStatus(), true
		}
	}
}
