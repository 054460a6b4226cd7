package sandbox

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/sandbox/mounter"
	"github.com/interlock/interlock/internal/workspace"
)

// spareTime is how long a spare waits for a command.
const spareTime = 2 * time.Minute

// spare is a sandbox that is built before its command is known. Nothing has run in it,
// and the project is read-only there. It serves one command, and only if a sandbox
// that was built at that moment would be the same.
type spare struct {
	spec    Spec
	output  lateWriter
	discard context.CancelFunc
	expiry  *time.Timer
	// built is closed once the rest is set. box is nil after a failure.
	built chan struct{}
	box   *Box
	basis string
}

// lateWriter drops what comes before its target is set.
type lateWriter struct{ target atomic.Pointer[io.Writer] }

func (w *lateWriter) Write(p []byte) (int, error) {
	if target := w.target.Load(); target != nil {
		return (*target).Write(p)
	}
	return len(p), nil
}

// Anticipate builds, in the background, the sandbox for a command like one that has
// ended: with another last argument, and all its output to one writer. There is one
// such spare at a time, and [Sandbox.Release] or two minutes end it.
func (s *Sandbox) Anticipate(like *Box) {
	// The shell that waits in it must not load code that a command has written.
	if slices.ContainsFunc(filepath.SplitList(like.view.env["LD_LIBRARY_PATH"]), func(dir string) bool {
		return !filepath.IsAbs(dir) || workspace.Under(Home, dir) || s.workspaces.Writable(dir)
	}) {
		return
	}
	ctx, discard := context.WithCancel(context.Background())
	p := &spare{spec: like.spec, discard: discard, expiry: time.AfterFunc(spareTime, discard), built: make(chan struct{})}
	p.spec.Stdout, p.spec.Stderr = &p.output, &p.output
	covers := like.entered
	s.mu.Lock()
	old := s.spare
	s.spare = p
	s.mu.Unlock()
	go func() {
		defer close(p.built)
		old.end()
		v, err := s.viewOf(ctx, p.spec)
		if err != nil {
			return // the next command will meet it too, and say so
		}
		defer v.close()
		p.basis = v.basis()
		b := newBox(ctx, p.spec)
		if b.build(s, v, p.spec.Args[:len(p.spec.Args)-1]) == nil {
			if p.box = b; b.Cover(covers) != nil {
				discard()
			}
		}
	}()
}

// Release ends an owner's spare, if there is one, and waits for that.
func (s *Sandbox) Release(owner string) { s.takeSpare(owner).end() }

func (s *Sandbox) takeSpare(owner string) (p *spare) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spare != nil && s.spare.spec.Owner == owner {
		p, s.spare = s.spare, nil
	}
	return p
}

// end returns what was held during a claim that failed, which is another process's doing.
func (p *spare) end() (held []workspace.Held) {
	if p == nil {
		return nil
	}
	p.expiry.Stop()
	p.discard()
	if <-p.built; p.box != nil {
		_, _ = p.box.Wait()
		held, _ = p.box.Sleep() // nothing has run
	}
	return held
}

// claim returns the spare's box, awake and about to run, or nil if that will not do.
func (p *spare) claim(ctx context.Context, spec Spec, now *view) *Box {
	select {
	case <-p.built:
	case <-ctx.Done():
		return nil
	}
	b := p.box
	if !p.expiry.Stop() || b == nil || !p.fits(spec) || p.basis != now.basis() {
		return nil
	}
	b.spec.Args, b.spec.Writable = spec.Args, spec.Writable
	stop := context.AfterFunc(ctx, func() { b.kill(context.Cause(ctx)) })
	context.AfterFunc(b.life, func() { stop(); p.discard() })
	// This covers whatever is new, as for any other box.
	if b.enter(spec.Writable) != nil {
		return nil
	}
	if _, err := b.mounter.send(mounter.Order{Exact: true}); err != nil || b.life.Err() != nil || ctx.Err() != nil {
		return nil
	}
	p.output.target.Store(&spec.Stdout)
	return b
}

// fits reports whether a spec differs only in what a claim can set.
func (p *spare) fits(spec Spec) bool {
	was := p.spec
	return spec.Stdout != nil && spec.Stdout == spec.Stderr && spec.Stdin == nil && was.Stdin == nil && spec.Tool == nil && was.Tool == nil &&
		spec.Workspace == was.Workspace && spec.Network == was.Network && slices.Equal(spec.Args[:len(spec.Args)-1], was.Args[:len(was.Args)-1]) &&
		slices.Equal(spec.Free, was.Free) && slices.Equal(spec.Blocked, was.Blocked)
}

// basis describes all that a sandbox is built from: the view, the system's mounts, and
// which file is at each path that is shown or hidden.
func (v *view) basis() string {
	mounts, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return time.Now().String() // which matches no other
	}
	text := fmt.Appendf(mounts, "%q %q %q %q %q %q %#v %q", v.shown, v.links, v.hidden, v.home, v.env, v.servers, v.tops, v.stamp)
	add := func(path string, changes bool) {
		var stat unix.Statx_t
		_ = unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO|unix.STATX_BTIME|unix.STATX_CTIME, &stat) // one that is missing counts too
		if !changes {
			stat.Ctime = unix.StatxTimestamp{}
		}
		text = fmt.Appendln(text, stat.Dev_major, stat.Dev_minor, stat.Ino, stat.Btime, stat.Ctime)
	}
	for _, path := range slices.Concat(systemDirs, v.shown, []string{v.home}) {
		add(path, false)
	}
	// A mount over a file goes with it, and the next file there may get the same number.
	for _, path := range v.hidden {
		add(path, slices.ContainsFunc(systemDirs, func(dir string) bool { return workspace.Under(dir, path) }))
	}
	for _, path := range slices.Sorted(maps.Keys(v.made)) {
		text = append(fmt.Appendln(text, path, len(v.made[path])), v.made[path]...)
		add(path, true)
	}
	return string(text)
}
