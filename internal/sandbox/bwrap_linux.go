package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/process"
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

// Sandbox confines commands to one workspace. It is safe for concurrent use.
type Sandbox struct {
	config     Config
	bwrap, git string
	filter     []byte
}

// New returns a Sandbox if this system can confine, and otherwise says why not.
func New(config Config) (*Sandbox, error) {
	config.Workspace, _ = follow(config.Workspace)
	s := &Sandbox{config: config, bwrap: config.program("bwrap"), git: config.program("git"), filter: filter()}
	switch {
	case s.filter == nil:
		return nil, ErrUnsupported
	case s.bwrap == "":
		return nil, ErrMissing
	}
	ctx, cancel := context.WithTimeout(context.Background(), trialTimeout)
	defer cancel()
	var output clip.Buffer
	trial := *s
	trial.config.Workspace = "/etc" // any folder that is sure to exist
	result, err := trial.Run(ctx, Command{Line: ":", Output: &output})
	if err != nil {
		return nil, err
	}
	if result.Status != 0 {
		return nil, fmt.Errorf("%s (status %d)", clip.Line(output.String(), 300), result.Status)
	}
	return s, nil
}

// program finds a program that runs unconfined. It passes over any that a
// confined command could replace, and returns "" if there is no other.
func (c Config) program(name string) string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path, links := follow(filepath.Join(dir, name))
		if !filepath.IsAbs(dir) || slices.ContainsFunc(append(links, path), c.holds) {
			continue
		}
		if _, err := exec.LookPath(path); err == nil {
			return path
		}
	}
	return ""
}

func (c Config) holds(path string) bool { return within(c.Workspace, path) }

// Run runs a command and waits for it. Ending ctx kills it.
func (s *Sandbox) Run(ctx context.Context, command Command) (result Result, err error) {
	root, err := os.OpenRoot(s.config.Workspace)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	if !command.Writable {
		result.Status, err = s.run(ctx, root, []mount{{name: "."}}, command)
		return result, err
	}
	guard, err := s.guard(ctx, root)
	if err != nil {
		return result, err
	}
	result.Status, err = s.run(ctx, root, guard.mounts(), command)
	disabled, sweepErr := guard.sweep()
	result.Disabled = disabled
	return result, errors.Join(err, sweepErr)
}

func (s *Sandbox) run(ctx context.Context, root *os.Root, mounts []mount, command Command) (status int, err error) {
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
		s.bwrap, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent",
		"--seccomp", inherit(filter), "--proc", "/proc", "--dev", "/dev",
		"--size", strconv.Itoa(tempSize), "--tmpfs", tempDir,
	}
	for _, dir := range systemDirs {
		args = append(args, "--ro-bind-try", dir, dir)
	}
	covered := s.hiddenIn(systemDirs...)
	for _, dir := range covered {
		args = append(args, "--tmpfs", dir)
	}
	for _, m := range mounts {
		// By descriptor, so that another command cannot swap a link in meanwhile.
		file, err := root.OpenFile(m.name, unix.O_PATH, 0)
		if err != nil {
			return 0, err
		}
		option := "--ro-bind-fd"
		if m.writable {
			option = "--bind-fd"
		}
		args = append(args, option, inherit(file), filepath.Join(s.config.Workspace, m.name))
	}
	for _, dir := range s.hiddenIn(s.config.Workspace) {
		args, covered = append(args, "--tmpfs", dir), append(covered, dir)
	}
	// What bubblewrap made is writable until now, and would swallow stray writes.
	for _, dir := range append(covered, "/proc", "/dev", "/") {
		args = append(args, "--remount-ro", dir)
	}
	spec.Args = slices.Concat(args, []string{"--chdir", s.config.Workspace, "--", "/bin/sh", "-c", "--", command.Line})
	return process.Run(ctx, spec)
}

// hiddenIn returns the hidden folders that lie inside folders that are shown.
func (s *Sandbox) hiddenIn(shown ...string) (dirs []string) {
	for _, hidden := range s.config.Hidden {
		dir, err := filepath.EvalSymlinks(hidden)
		shows := func(outer string) bool { return dir != outer && within(outer, dir) }
		covers := func(other string) bool { return within(other, dir) }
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
