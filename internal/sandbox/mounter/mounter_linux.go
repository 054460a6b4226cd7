// Package mounter is this same executable, started again in a sandbox's user, mount and
// network namespaces. It stays out of its process namespace, so nothing confined can
// see or signal it. It changes the sandbox's mounts while that runs, which bubblewrap
// cannot, and by descriptor, so no link can lead it astray.
//
// It has few imports, so that Go initialises it before the host's larger packages.
package mounter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Arg is the argument that turns this executable into a mounter.
const Arg = "interlock-mounter"

const tempSize = 4 << 30

// Its descriptors, after the standard three.
const (
	repliesFD = 3 + iota
	rootFD
)

// Order is one request to the mounter. It is answered by a packet: "ok", with a
// descriptor if one was asked for, or an error.
type Order struct {
	Prepare *Preparation `json:",omitempty"`
	Cover   []Cover      `json:",omitzero"`
	// Exact fails if any mount has been made that the last Cover did not need.
	Exact bool `json:",omitempty"`
	// Writable, if set, says whether the project can be written from now on.
	Writable *bool `json:",omitempty"`
	// Socket is the family of a TCP socket to make.
	Socket int `json:",omitempty"`
}

// Preparation is the first order.
type Preparation struct {
	// Tops are the folders that can be made writable, and Mounts those within them.
	Tops   []Top
	Mounts []string
}

// Top is a folder, and what it must be found to be.
type Top struct {
	Path          string
	Device, Inode uint64
}

// Cover is a path to make read-only, or with Block a pipe or socket to shut off.
type Cover struct {
	Path  string
	Block bool `json:",omitempty"`
}

// OK is the reply to an order that was carried out.
const OK = "ok"

// The check is here so that no main function or test can forget it.
func init() {
	if len(os.Args) == 2 && os.Args[1] == Arg {
		if err := serveOrders(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			syscall.Exit(1)
		}
		syscall.Exit(0)
	}
}

// mounter shows each top twice, one mount over the other. A folder with a mount on
// it cannot be moved, even if that mount is out of sight. So the lower takes those
// that hold a folder in place, and a rename between folders crosses none of them.
type mounter struct {
	lower map[string]int
	// writable holds the mounts that a turn can write, by id.
	writable map[uint64]int
	// made holds the id of each cover and pin, and whether the last Cover needed it.
	made map[uint64]bool
	// pinned holds the folders that the order in hand has seen to.
	pinned map[string]bool
}

func serveOrders() error {
	if err := errors.Join(unix.Fchdir(rootFD), unix.Chroot(".")); err != nil {
		return err
	}
	m := mounter{lower: map[string]int{}, writable: map[uint64]int{}, made: map[uint64]bool{}, pinned: map[string]bool{}}
	for orders := json.NewDecoder(os.Stdin); ; {
		var o Order
		if err := orders.Decode(&o); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		reply, socket := OK, -1
		var rights []byte
		err := m.carryOut(o)
		if o.Socket != 0 {
			if socket, err = unix.Socket(o.Socket, unix.SOCK_STREAM, 0); err == nil {
				rights = unix.UnixRights(socket)
			}
		}
		if err != nil {
			reply = err.Error()
		}
		if err := unix.Sendmsg(repliesFD, []byte(reply), rights, nil, 0); err != nil {
			return err
		}
		_ = unix.Close(socket) // the host has its own, if there is one
	}
}

func (m *mounter) carryOut(o Order) error {
	if o.Prepare != nil {
		if err := m.prepare(*o.Prepare); err != nil {
			return err
		}
	}
	if o.Cover != nil {
		clear(m.pinned)
		for id := range m.made {
			m.made[id] = false
		}
	}
	for _, needed := range m.made {
		if o.Exact && !needed {
			return errors.New("more is covered than is protected")
		}
	}
	for _, cover := range o.Cover {
		// What has gone, or is behind a link now, is the guard's to judge.
		if err := m.cover(cover); err != nil && !slices.Contains([]error{unix.ENOENT, unix.ELOOP, unix.ENOTDIR}, err) {
			return fmt.Errorf("cannot protect %q: %w", cover.Path, err)
		}
	}
	for _, mount := range m.writable {
		if o.Writable == nil {
			break
		}
		// What is read-only outside stays so.
		if err := setReadOnly(mount, !*o.Writable); err != nil && (!*o.Writable || !errors.Is(err, unix.EPERM)) {
			return err
		}
	}
	return nil
}

func (m *mounter) prepare(p Preparation) error {
	for _, dir := range []string{"/tmp", "/dev/shm"} {
		// Older releases of bubblewrap cannot give a size.
		if err := unix.Mount("", dir, "", unix.MS_REMOUNT|unix.MS_NOSUID|unix.MS_NODEV, fmt.Sprint("size=", tempSize)); err != nil {
			return fmt.Errorf("cannot bound %s: %w", dir, err)
		}
	}
	// These are the system's own, and root owns them. Reading and writing go on.
	for _, device := range []string{"null", "zero", "full", "random", "urandom", "tty"} {
		if err := unix.MountSetattr(unix.AT_FDCWD, "/dev/"+device, 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}); err != nil {
			return fmt.Errorf("cannot protect /dev/%s: %w", device, err)
		}
	}
	for _, t := range p.Tops {
		lower, err := openPath(unix.AT_FDCWD, t.Path)
		if err != nil {
			return err
		}
		var stat unix.Stat_t
		if err := unix.Fstat(lower, &stat); err != nil || stat.Dev != t.Device || stat.Ino != t.Inode {
			return fmt.Errorf("%q was replaced", t.Path)
		}
		if _, err := mountCopy(lower, lower); err != nil {
			return err
		}
		m.lower[t.Path], p.Mounts = lower, append(p.Mounts, t.Path)
	}
	for _, path := range p.Mounts {
		mount, err := openPath(unix.AT_FDCWD, path)
		if stat := statOf(mount); err == nil && isMount(stat) {
			m.writable[stat.Mnt_id] = mount
		}
	}
	return nil
}

func (m *mounter) cover(c Cover) error {
	target, err := openPath(unix.AT_FDCWD, c.Path)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(target) }()
	stat := statOf(target)
	_, writable := m.writable[stat.Mnt_id]
	_, ours := m.made[stat.Mnt_id]
	kind, source, covered := stat.Mode&unix.S_IFMT, target, isMount(stat) && !writable
	switch {
	case c.Block && (kind == unix.S_IFIFO || kind == unix.S_IFSOCK):
		if source, err = openPath(unix.AT_FDCWD, "/dev/null"); err != nil { // which cannot be opened as a copy
			return err
		}
		defer func() { _ = unix.Close(source) }()
		covered = false
	case c.Block && (!covered || !ours):
		return nil
	}
	// What is covered already may have been moved into a folder that is not pinned.
	if err := m.pin(path.Dir(c.Path)); err != nil {
		return err
	}
	return m.ensure(covered, stat, source, target)
}

// pin keeps a folder, and those above it, from being moved.
func (m *mounter) pin(dir string) error {
	for top, lower := range m.lower {
		name, inside := strings.CutPrefix(dir, top+"/")
		if !inside || m.pinned[dir] {
			continue
		}
		if err := m.pin(path.Dir(dir)); err != nil {
			return err
		}
		folder, err := openPath(lower, name)
		if err != nil {
			return err
		}
		defer func() { _ = unix.Close(folder) }()
		stat := statOf(folder)
		if err := m.ensure(isMount(stat), stat, folder, folder); err != nil {
			return err
		}
	}
	m.pinned[dir] = true
	return nil
}

// ensure mounts a copy unless one is there, and notes that it is needed.
func (m *mounter) ensure(there bool, stat unix.Statx_t, source, target int) (err error) {
	id := stat.Mnt_id
	if !there {
		id, err = mountCopy(source, target)
	}
	if err == nil {
		m.made[id] = true
	}
	return err
}

// openPath follows no link, and opens a last one as itself.
func openPath(dir int, path string) (int, error) {
	return unix.Openat2(dir, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_NOFOLLOW | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
}

// mountCopy shows source, read-only and with no devices, in the place of target.
func mountCopy(source, target int) (id uint64, err error) {
	mount, err := unix.OpenTree(source, "", unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_EMPTY_PATH|unix.AT_RECURSIVE)
	if err != nil {
		return 0, err
	}
	defer func() { _ = unix.Close(mount) }()
	if err := unix.MountSetattr(mount, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NODEV}); err != nil {
		return 0, err
	}
	return statOf(mount).Mnt_id, unix.MoveMount(mount, "", target, "", unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_EMPTY_PATH)
}

func setReadOnly(mount int, on bool) error {
	attr := &unix.MountAttr{Attr_clr: unix.MOUNT_ATTR_RDONLY}
	if on {
		attr = &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}
	}
	return unix.MountSetattr(mount, "", unix.AT_EMPTY_PATH, attr)
}

func statOf(fd int) (stat unix.Statx_t) {
	_ = unix.Statx(fd, "", unix.AT_EMPTY_PATH, unix.STATX_TYPE|unix.STATX_MNT_ID, &stat) // a bad descriptor is no mount
	return stat
}

func isMount(stat unix.Statx_t) bool { return stat.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0 }
