package workspace

import (
	"bytes"
	"encoding/binary"
	"slices"

	"golang.org/x/sys/unix"
)

// event is one of inotify's, about a name in a folder of the tree.
type event struct {
	path string
	mask uint32
}

func (e event) is(mask uint32) bool { return e.mask&mask != 0 }

// catchUp applies what the kernel has reported so far, and returns it. After
// a loss it returns an event with no path.
func (t *tree) catchUp() (events []event) {
	var buffer [16 << 10]byte
	// The bound keeps a process that never stops writing from keeping us here.
	for range 256 {
		size, _ := unix.Read(t.inotify, buffer[:])
		if size <= 0 {
			break
		}
		for rest := buffer[:size]; len(rest) > 0; {
			watch, mask, length := int32(binary.NativeEndian.Uint32(rest)), binary.NativeEndian.Uint32(rest[4:]), binary.NativeEndian.Uint32(rest[12:])
			name := string(bytes.TrimRight(rest[unix.SizeofInotifyEvent:][:length], "\x00"))
			rest = rest[unix.SizeofInotifyEvent+length:]

			if in := t.byWatch[watch]; mask&unix.IN_Q_OVERFLOW != 0 {
				t.walk()
				events = append(events, event{})
			} else if in != nil && name != "" {
				e := event{in.path + "/" + name, mask}
				if e.is(unix.IN_CREATE|unix.IN_DELETE|unix.IN_MOVE) || e.is(unix.IN_ATTRIB) && t.locked[e.path] {
					t.refresh(in, name)
				}
				events = append(events, e)
			}
		}
	}
	t.touch(events)
	return events
}

// miscounted reports whether a file may have a name in the project that the tree
// has not noted.
func (t *tree) miscounted() bool {
	fresh := t.newLinks
	t.newLinks = map[string]bool{}
	return len(fresh) > 0 && slices.ContainsFunc(t.shared(), func(shared string) bool { return fresh[shared] || t.folders[shared] != nil })
}
