package workspace

import (
	"maps"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// guard keeps a project's confined processes from arming what would run by itself.
//
// What exists is covered by a read-only mount. A mount cannot cover a name that is
// not there, and goes with a file that the user replaces, so the guard watches for
// both for as long as any of them can write.
type guard struct {
	workspace *Workspace
	// events wakes listen. The tree reads the same descriptor, under mu.
	events    *os.File
	listening sync.WaitGroup

	mu    sync.Mutex
	tree  *tree
	outer GitDir
	top   identity
	git   gitPaths
	usual map[string]*usual
	stays map[*Stay]bool
	// span is nil while no stay can write. Whatever changes then is the user's doing.
	span *span
}

// Cover is a path to make read-only, and to keep from being moved.
type Cover struct {
	Path string
	// Block is for a pipe or a socket, which a read-only mount leaves open.
	Block bool
}

// Guest is a confined process, as its guard needs it.
type Guest interface {
	// Cover passes over a path that is covered already, or gone.
	Cover([]Cover) error
	// Kill ends the process, which can no longer be held.
	Kill(cause error)
}

// Stay is a guest's time awake in a project.
type Stay struct {
	// Covers is what its guest was given on entering.
	Covers []Cover

	guard    *guard
	guest    Guest
	writable bool
}

// Enter covers all that a guest must not write, and keeps that so until the guest
// leaves. Owner is named by [Workspace.Recover] if the host is killed first.
func (w *Workspace) Enter(guest Guest, owner string, writable bool) (*Stay, error) {
	g, err := w.guarded()
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.surveyLocked()
	if writable && g.span == nil {
		if g.span, err = g.beginLocked(owner); err != nil {
			return nil, err
		}
		g.saveLocked()
	}
	stay := &Stay{guard: g, guest: guest, writable: writable}
	g.stays[stay] = true
	covers := g.blocksLocked()
	if writable {
		covers = append(covers, g.span.covers()...)
	}
	if err := guest.Cover(covers); err != nil {
		g.leaveLocked(stay)
		return nil, err
	}
	stay.Covers = covers
	return stay, nil
}

// Guarded lets the host write what a confined process has chosen. Whatever that arms
// is held, as if the process had written it.
func (w *Workspace) Guarded(owner string, write func()) ([]Held, error) {
	stay, err := w.Enter(hostGuest{}, owner, true)
	if err != nil {
		return nil, err
	}
	write()
	return stay.Leave()
}

type hostGuest struct{}

func (hostGuest) Cover([]Cover) error { return nil }
func (hostGuest) Kill(error)          {}

// Leave is for a guest that can no longer write. It returns what has been held.
func (s *Stay) Leave() (held []Held, err error) {
	g := s.guard
	g.mu.Lock()
	defer g.mu.Unlock()
	if s.writable {
		g.reactLocked()
		if g.tree.blind {
			g.tree.walk()
		}
		err = g.finishLocked()
		held = g.takeHeldLocked()
	}
	g.leaveLocked(s)
	return held, err
}

func (g *guard) leaveLocked(stay *Stay) {
	delete(g.stays, stay)
	if !slices.ContainsFunc(slices.Collect(maps.Keys(g.stays)), func(other *Stay) bool { return other.writable }) {
		g.span = nil
	}
	if stay.writable {
		g.saveLocked()
	}
}

func (w *Workspace) guarded() (*guard, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.guard != nil {
		return w.guard, nil
	}
	inotify, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("inotify_init", err)
	}
	g := &guard{
		workspace: w, events: os.NewFile(uintptr(inotify), "inotify"), tree: newTree(inotify),
		git: gitPaths{git: w.set.Program("git"), known: map[repository]answer{}}, usual: map[string]*usual{}, stays: map[*Stay]bool{},
	}
	w.guard = g
	g.listening.Go(g.listen)
	return g, nil
}

func (g *guard) listen() {
	ready, err := g.events.SyscallConn()
	if err != nil {
		return
	}
	_ = ready.Read(func(fd uintptr) (done bool) { // it ends when the file is closed
		for pending := 1; pending > 0; pending, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) {
			g.mu.Lock()
			g.reactLocked()
			done = g.tree.inotify < 0
			if g.mu.Unlock(); done {
				break
			}
		}
		return done
	})
}

func (g *guard) close() {
	// A guest that is still leaving must not read whatever gets the descriptor next.
	g.mu.Lock()
	g.tree.inotify, g.tree.blind = -1, true
	g.mu.Unlock()
	_ = g.events.Close() // nothing was written
	g.listening.Wait()
}

// surveyLocked brings the tree up to date.
func (g *guard) surveyLocked() {
	g.reactLocked()
	dir := g.workspace.dir
	outer := g.workspace.OuterGit()
	if top, _ := identify(dir); g.span == nil && (top != g.top || outer != g.outer || g.tree.tops == nil) {
		for _, old := range g.tree.tops {
			g.tree.drop(old)
		}
		g.top, g.outer, g.tree.tops = top, outer, []string{dir}
		if outer.Writable {
			g.tree.tops = append(g.tree.tops, outer.Path)
		}
		g.tree.walk()
	} else if g.tree.blind || g.span == nil && g.tree.miscounted() {
		g.tree.walk()
	}
}

// reactLocked takes in what has happened, and answers it.
func (g *guard) reactLocked() {
	events := g.tree.catchUp()
	if g.tree.newChannel {
		g.tree.newChannel = false
		g.coverLocked(g.blocksLocked(), false)
	}
	if g.span == nil || len(events) == 0 {
		return
	}
	if err := g.answerLocked(events); err != nil {
		for stay := range g.stays {
			if stay.writable {
				stay.guest.Kill(err)
			}
		}
	}
}

func (g *guard) blocksLocked() (covers []Cover) {
	for path := range g.tree.channels {
		covers = append(covers, Cover{Path: path, Block: true})
	}
	return covers
}

// coverLocked covers paths for each guest, or for each that can write.
func (g *guard) coverLocked(covers []Cover, writersOnly bool) {
	for stay := range g.stays {
		if stay.writable || !writersOnly {
			if err := stay.guest.Cover(covers); err != nil {
				stay.guest.Kill(err)
			}
		}
	}
}

// covers puts a folder before what is in it.
func (s *span) covers() (covers []Cover) {
	for _, path := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(s.Covered)), maps.Keys(s.linked)))) {
		covers = append(covers, Cover{Path: path})
	}
	return covers
}

// identity tells a file from any other, even one that later gets its number.
type identity struct {
	Device, Inode uint64
	Born          int64
}

// identify also returns when the file or its name last changed, which cannot be forged.
func identify(path string) (id identity, changed int64) { return identifyAt(unix.AT_FDCWD, path) }

func identifyAt(dir int, path string) (id identity, changed int64) {
	var stat unix.Statx_t
	if unix.Statx(dir, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_INO|unix.STATX_BTIME|unix.STATX_CTIME, &stat) != nil {
		return id, 0
	}
	nanos := func(t unix.StatxTimestamp) int64 { return t.Sec*1e9 + int64(t.Nsec) }
	return identity{unix.Mkdev(stat.Dev_major, stat.Dev_minor), stat.Ino, nanos(stat.Btime)}, nanos(stat.Ctime)
}
