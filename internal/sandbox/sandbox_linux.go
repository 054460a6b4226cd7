package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/interlock/interlock/internal/workspace"
)

const trialTimeout = 30 * time.Second

// Sandbox confines processes to their workspaces. It is safe for concurrent use.
type Sandbox struct {
	workspaces *workspace.Set
	filter     []byte
	// private lists what in the system's settings is not for everyone to read.
	private []string

	mu    sync.Mutex
	spare *spare
}

// New returns a Sandbox if this system can confine, and otherwise says why not.
func New(workspaces *workspace.Set) (*Sandbox, error) {
	s := &Sandbox{workspaces: workspaces, filter: filter()}
	if s.filter == nil {
		return nil, ErrUnsupported
	}
	if workspaces.Program("bwrap") == "" {
		return nil, ErrMissing
	}
	s.private = privateSettings()
	ctx, cancel := context.WithTimeout(context.Background(), trialTimeout)
	defer cancel()
	var output strings.Builder
	err := s.try(ctx, &output)
	if err == nil {
		return s, nil
	}
	restricted, _ := os.ReadFile("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
	return nil, trialError(err, output.String(), strings.TrimSpace(string(restricted)) == "1")
}

func trialError(err error, output string, appArmor bool) error {
	if appArmor && (strings.Contains(output, "RTM_NEWADDR") || strings.Contains(output, "uid map")) || strings.Contains(output, "loopback: Failed RTM_NEW") {
		return ErrAppArmor
	}
	return fmt.Errorf("%.300s (%w)", strings.Join(strings.Fields(output), " "), err)
}

// try runs a command in a folder that is sure to exist, and is never made writable.
func (s *Sandbox) try(ctx context.Context, output *strings.Builder) error {
	v := s.systemView()
	defer v.close()
	if err := v.addTop("/usr/bin"); err != nil {
		return err
	}
	b := newBox(ctx, Spec{Args: []string{"/bin/sh", "-c", ":"}, Stdout: output, Stderr: output})
	if err := b.launch(s, v, func() error { return b.Cover([]workspace.Cover{{Path: "/usr/bin/env"}}) }); err != nil {
		return err
	}
	status, err := b.Wait()
	if status != 0 {
		err = errors.Join(err, fmt.Errorf("status %d", status))
	}
	return err
}

// Start runs a process confined, and awake. Ending ctx kills it, with all that it started.
func (s *Sandbox) Start(ctx context.Context, spec Spec) (*Box, error) {
	v, err := s.viewOf(ctx, spec)
	if v != nil {
		defer v.close()
	}
	if err != nil {
		return nil, err
	}
	var b *Box
	var held []workspace.Held
	if p := s.takeSpare(spec.Owner); p != nil {
		if b = p.claim(ctx, spec, v); b == nil {
			held = p.end()
		}
	}
	if b != nil {
		err = b.proceed(strings.Split(spec.Args[len(spec.Args)-1], "\n"))
	} else {
		b = newBox(ctx, spec)
		b.held = held
		err = b.launch(s, v, func() error { return b.enter(spec.Writable) })
	}
	if err != nil {
		_, _ = b.Sleep() // nothing has run
		return nil, err
	}
	return b, nil
}
