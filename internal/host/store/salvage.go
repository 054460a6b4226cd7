//go:build !js

package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Salvaged is what [Salvage] saved.
type Salvaged struct {
	Sessions, Entries int
	// Orphans counts those of the sessions whose own record was lost.
	Orphans int
	// Original is the folder in which the damaged files are kept.
	Original string
}

// Salvage builds a new store from every record that is intact in dir's, and moves
// the damaged files, unchanged, into a folder beside it.
func Salvage(dir string, adoption Adoption) (saved Salvaged, err error) {
	current := exists(filepath.Join(dir, FileName))
	if !current && !exists(filepath.Join(dir, oldName)) {
		return saved, errors.New("it has no store")
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return saved, err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	old, err := openOld(dir)
	if old != nil {
		defer old.close()
	}
	if errors.Is(err, ErrInUse) || errors.Is(err, ErrNewer) {
		return saved, err
	}

	err = build(dir, func(d *draft) error {
		d.state.Settings.Default = preset.ReadOnly // unless the settings are found
		switch {
		case current:
			if err := d.copyLoose(dir); err != nil {
				return err
			}
		case old != nil && errors.Is(d.copyOld(old, adoption), errHeader):
			d.distrust()
		}
		saved.Orphans = d.mend(dir)
		saved.Sessions = len(d.state.Sessions)
		d.Query("SELECT count(*) FROM entries").One(&saved.Entries)
		return d.Err()
	})
	if old != nil {
		old.close()
	}
	if err == nil {
		saved.Original, err = setAside(dir)
	}
	if err != nil {
		return saved, err
	}
	return saved, install(dir)
}

// copyLoose takes the records from the file's pages, as its log last had them.
func (d *draft) copyLoose(dir string) error {
	file, err := os.Open(filepath.Join(dir, FileName))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var logged map[uint32]int64
	var pages uint32
	log, err := os.Open(file.Name() + logSuffix)
	if err == nil {
		defer func() { _ = log.Close() }() // nothing was written
		logged, pages = readLog(log)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	read := func(number uint32) []byte {
		from, offset := file, (int64(number)-1)*pageSize
		if at, ok := logged[number]; ok {
			from, offset = log, at
		}
		page := make([]byte, pageSize)
		if _, err := from.ReadAt(page, offset); err != nil {
			return nil
		}
		return page
	}
	inFile := uint32(info.Size() / pageSize)
	for id, record := range looseRecords(read, min(cmp.Or(pages, inFile), inFile+uint32(len(logged)))) {
		if _ = d.add(id, record); d.Err() != nil { // a record that does not decode is as good as lost
			break
		}
	}
	return nil
}

// distrust takes access away from a state that may be a change behind, since the
// change that was lost may have done just that.
func (d *draft) distrust() {
	d.state.Settings.Default, d.state.Secrets = preset.ReadOnly, Secrets{}
	for i := range d.state.Sessions {
		d.state.Sessions[i].Preset = preset.ReadOnly
	}
	for id, plugin := range d.state.Plugins {
		d.state.Plugins[id] = Plugin{Port: plugin.Port}
	}
}

// mend makes what was found agree with itself. A transcript whose session is lost
// gets one, in a folder that does not exist.
func (d *draft) mend(dir string) (orphans int) {
	state, known := &d.state, map[int]bool{}
	state.Sessions = slices.DeleteFunc(state.Sessions, func(s Session) (repeated bool) {
		repeated, known[s.Number] = known[s.Number], true
		return repeated || slices.Contains(state.census.Deleted, s.Number)
	})
	for number := range d.lengths {
		if !known[number] && !slices.Contains(state.census.Deleted, number) {
			now := time.Now().UTC()
			s := Session{ID: NewID(), Number: number, Preset: preset.ReadOnly, Revision: 1, Created: now, Updated: now, Workspace: filepath.Join(dir, "salvaged")}
			d.note(&s, transcript.Entry{Note: messages.Text("session.salvaged")})
			state.Sessions, orphans = append(state.Sessions, s), orphans+1
		}
		state.Settings.LastSession = max(state.Settings.LastSession, number)
	}
	for i, s := range state.Sessions {
		state.Sessions[i].Entries = max(s.Entries, d.lengths[s.Number])
		state.Settings.LastSession = max(state.Settings.LastSession, s.Number)
	}
	return orphans
}

// setAside moves the store's files into a new folder.
func setAside(dir string) (aside string, err error) {
	if aside, err = os.MkdirTemp(dir, "damaged-"+time.Now().Format(time.DateOnly)+"-"); err != nil {
		return "", err
	}
	// The file goes before its log: without the log, it could open a few changes behind.
	for _, name := range []string{oldName, FileName, FileName + logSuffix, FileName + "-shm"} {
		if err := os.Rename(filepath.Join(dir, name), filepath.Join(aside, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return aside, nil
}
