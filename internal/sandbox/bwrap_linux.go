package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/workspace"
)

const (
	// tempDir is not /tmp, where a write meant for the real one would seem to work.
	tempDir  = "/run/interlock-tmp"
	tempSize = 2 << 30

	trialTimeout = 30 * time.Second
)

// systemDirs is all that a command sees outside the workspace.
var systemDirs = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt",
	"/nix/store", "/run/current-system",
}

// Sandbox confines commands to their workspaces. It is safe for concurrent use.
type Sandbox struct {
	workspaces *workspace.Set
	filter     []byte
}

// New returns a Sandbox if this system can confine, and otherwise says why not.
func New(workspaces *workspace.Set) (*Sandbox, error) {
	s := &Sandbox{workspaces: workspaces, filter: filter()}
	if s.filter == nil {
		return nil, ErrUnsupported
	}
	root, err := os.OpenRoot("/etc") // any folder that is sure to exist
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written
	ctx, cancel := context.WithTimeout(context.Background(), trialTimeout)
	defer cancel()
	var output strings.Builder
	status, err := s.run(ctx, root, []workspace.Mount{{Name: "."}}, Command{Line: ":", Output: &output})
	if err != nil {
		return nil, err
	}
	if status != 0 {
		return nil, fmt.Errorf("%.300s (status %d)", strings.Join(strings.Fields(output.String()), " "), status)
	}
	return s, nil
}

// Run runs a command and waits for it. Ending ctx kills it.
func (s *Sandbox) Run(ctx context.Context, command Command) (result Result, err error) {
	root, err := command.Workspace.Open()
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	if !command.Writable {
		result.Status, err = s.run(ctx, root, []workspace.Mount{{Name: "."}}, command)
		return result, err
	}
	guard, err := command.Workspace.Guard(ctx, root)
	if err != nil {
		return result, err
	}
	result.Status, err = s.run(ctx, root, guard.Mounts(), command)
	disabled, sweepErr := guard.Sweep()
	result.Disabled = disabled
	return result, errors.Join(err, sweepErr)
}

func (s *Sandbox) run(ctx context.Context, root *os.Root, mounts []workspace.Mount, command Command) (status int, err error) {
	bwrap := s.workspaces.Program("bwrap")
	if bwrap == "" {
		return 0, ErrMissing
	}
	spec := process.Spec{Dir: "/", Env: environ(), Stdout: command.Output, Stderr: command.Output}
	defer func() {
		for _, file := range spec.Files {
			_ = file.Close()
		}
	}()
	inherit := func(file *os.File) string {
		spec.Files = append(spec.Files, file)
		return strconv.Itoa(process.FirstFile + len(spec.Files) - 1)
	}
	filter, err := pipeOf(s.filter)
	if err != nil {
		return 0, err
	}
	args := []string{
		bwrap, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent",
		"--seccomp", inherit(filter), "--proc", "/proc", "--dev", "/dev",
		"--size", strconv.Itoa(tempSize), "--tmpfs", tempDir,
	}
	for _, dir := range systemDirs {
		args = append(args, "--ro-bind-try", dir, dir)
	}
	covered := s.hiddenIn(systemDirs)
	for _, dir := range covered {
		args = append(args, "--tmpfs", dir)
	}
	for _, m := range mounts {
		// By descriptor, so that another command cannot swap a link in meanwhile.
		file, err := root.OpenFile(m.Name, unix.O_PATH, 0)
		if err != nil {
			return 0, err
		}
		option := "--ro-bind-fd"
		if m.Writable {
			option = "--bind-fd"
		}
		args = append(args, option, inherit(file), filepath.Join(root.Name(), m.Name))
	}
	// What bubblewrap made is writable until now, and would swallow stray writes.
	for _, dir := range append(covered, "/proc", "/dev", "/") {
		args = append(args, "--remount-ro", dir)
	}
	spec.Args = slices.Concat(args, []string{"--chdir", root.Name(), "--", "/bin/sh", "-c", "--", command.Line})
	return process.Run(ctx, spec)
}

// hiddenIn returns the hidden folders that lie inside folders that are shown.
func (s *Sandbox) hiddenIn(shown []string) (dirs []string) {
	for _, hidden := range s.workspaces.Hidden() {
		dir, err := filepath.EvalSymlinks(hidden)
		shows := func(outer string) bool { return dir != outer && workspace.Holds(outer, dir) }
		covers := func(other string) bool { return workspace.Holds(other, dir) }
		if err == nil && slices.ContainsFunc(shown, shows) && !slices.ContainsFunc(dirs, covers) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// environ is a list of what to keep, since any other variable may be a secret.
// HOME keeps its value so that a write to ~ fails, as it should.
func environ() []string {
	env := []string{"TMPDIR=" + tempDir, "XDG_CACHE_HOME=" + tempDir + "/cache", "TERM=dumb"}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "LC_") || slices.Contains([]string{"PATH", "HOME", "USER", "LOGNAME", "LANG", "LANGUAGE", "TZ"}, name) {
			env = append(env, variable)
		}
	}
	return env
}

// pipeOf returns a file that reads as data, which must fit a pipe's buffer.
func pipeOf(data []byte) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	_, err = w.Write(data)
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}
