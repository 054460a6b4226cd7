package workspace

import (
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// maxTouched is how many paths are remembered. Past it, looking at all is as quick.
const maxTouched = 100_000

// localFileSystems report each change. Others, such as NFS, 9P and FUSE, do not
// report those made from the other side.
var localFileSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.BCACHEFS_SUPER_MAGIC,
	unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, unix.ECRYPTFS_SUPER_MAGIC, zfsMagic,
}

const zfsMagic = 0x2fc12fc1

// Touched returns the relative paths at or under which something may have changed
// since the last call. With all set, that may be anywhere. From then on, onTouch is
// called as soon as anything changes.
func (w *Workspace) Touched(onTouch func()) (paths []string, all bool) {
	g, err := w.guarded()
	if err != nil {
		return nil, true
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if top, _ := identify(w.dir); top != g.top {
		g.surveyLocked()
	} else {
		g.reactLocked()
	}
	touched := g.tree.touched
	g.tree.touched, g.tree.onTouch = map[string]bool{}, onTouch

	top, _ := identify(w.dir)
	var system unix.Statfs_t
	if touched == nil || g.tree.blind || top != g.top || unix.Statfs(w.dir, &system) != nil || !slices.Contains(localFileSystems, uint32(system.Type)) {
		return nil, true
	}
	for path := range touched {
		if rest, ok := strings.CutPrefix(path, w.dir+"/"); ok {
			paths = append(paths, rest)
		}
	}
	return paths, false
}

func (t *tree) touch(events []event) {
	for _, e := range events {
		if len(t.touched) >= maxTouched {
			t.touched = nil
		} else if t.touched != nil {
			t.touched[e.path] = true
		}
	}
	if events != nil && t.onTouch != nil {
		t.onTouch()
	}
}
