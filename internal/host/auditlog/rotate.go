//go:build !js

package auditlog

import (
	"bufio"
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/disk"
)

// rotate retires the current file. Removing the previous file is the moment at
// which the draft of the kept file takes over, so a crash at any step neither
// loses an entry nor repeats one: settle can tell which side of it we were on.
func (l *Log) rotate() error {
	l.index = nil
	if err := errors.Join(l.close(), l.settle()); err != nil {
		return err
	}
	if exists(l.path(previousName)) {
		if err := l.draftKept(); err != nil {
			return err
		}
		if err := os.Remove(l.path(previousName)); err != nil {
			return err
		}
		if err := l.settle(); err != nil {
			return err
		}
	}
	if err := os.Rename(l.path(FileName), l.path(previousName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	l.size = 0
	return nil
}

// settle finishes or undoes a rotation that was cut short.
func (l *Log) settle() error {
	switch {
	case !exists(l.path(draftName)):
		return nil
	case exists(l.path(previousName)):
		return os.Remove(l.path(draftName))
	}
	if err := os.Rename(l.path(draftName), l.path(keptName)); err != nil {
		return err
	}
	return disk.SyncDir(l.dir)
}

// draftKept writes the newest dangerous entries of each kind. Subjects do not tell
// kinds apart, or new hosts and sessions would grow the file without end.
func (l *Log) draftKept() error {
	old, err := readIndex(l.path(keptName), l.path(previousName))
	if err != nil {
		return err
	}
	left := make([]int, len(old.kinds.values))
	for _, row := range old.rows {
		left[row.kind]++
	}
	file, err := os.OpenFile(l.path(draftName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	lines := json.NewEncoder(buffer)
	for i, row := range old.rows {
		if entry := old.entry(i); err == nil && entry.Risk == string(control.Dangerous) && left[row.kind] <= l.keptAlike {
			err = lines.Encode(entry)
		}
		left[row.kind]--
	}
	return errors.Join(err, buffer.Flush(), file.Sync(), file.Close(), disk.SyncDir(l.dir))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
