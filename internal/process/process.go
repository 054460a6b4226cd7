//go:build !js

// Package process runs a program as a tree that ends as one: when it is killed,
// when the program itself exits, and when the host dies, even by SIGKILL.
//
// On Unix the program runs under a keeper, which is this same executable started
// again. On Windows it runs in a job object.
package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// FirstFile is the descriptor at which a program finds Spec.Files[0].
const FirstFile = 4

// outputGrace bounds the wait for output once the tree has ended. Only a process
// beyond the host's reach, such as one run by sudo, can still hold the pipe.
const outputGrace = 5 * time.Second

// Spec says what to run.
type Spec struct {
	// Args starts with the program's path, which is not looked up.
	Args []string
	Dir  string
	// Env is the whole environment.
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Files are inherited on Unix, from FirstFile up.
	Files []*os.File
}

// Tree is a running program and everything that it has started.
type Tree struct {
	cmd  *exec.Cmd
	kill func()
	stop func() bool
}

// Start runs a program with no terminal. Ending ctx kills the tree.
func Start(ctx context.Context, spec Spec) (*Tree, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{
		Path: spec.Args[0], Args: spec.Args, Dir: spec.Dir, ExtraFiles: spec.Files,
		Env:   append([]string{}, spec.Env...), // nil would inherit the host's
		Stdin: spec.Stdin, Stdout: spec.Stdout, Stderr: spec.Stderr, WaitDelay: outputGrace,
	}
	kill, err := start(cmd)
	if err != nil {
		return nil, err
	}
	return &Tree{cmd: cmd, kill: kill, stop: context.AfterFunc(ctx, kill)}, nil
}

// Wait returns the program's exit status once the tree has ended. As in a shell,
// a program killed by signal n has status 128+n.
func (t *Tree) Wait() (status int, err error) {
	err = t.cmd.Wait()
	t.stop()
	t.kill()
	if _, exited := errors.AsType[*exec.ExitError](err); exited || errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return t.cmd.ProcessState.ExitCode(), err
}

// Run starts a program and waits for it.
func Run(ctx context.Context, spec Spec) (status int, err error) {
	tree, err := Start(ctx, spec)
	if err != nil {
		return 0, err
	}
	return tree.Wait()
}

// Environ returns the host's environment without its own variables, which may
// hold secrets.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(strings.ToUpper(variable), "INTERLOCK_")
	})
}
