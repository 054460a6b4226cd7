//go:build !js

package plugins

import (
	"slices"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
)

// checkPin ends a plugin's grants before a file is served that is not what was granted.
// Its port is the only way for its code to reach a browser.
func (r *Registry) checkPin(p *plugin, name string) {
	// Opening the panel checks every file, which also finds one that has gone.
	if isPinned(r.recordOf(p)) && (name == p.Panel || sumFile(p.Dir, name) != (*p.files.Load())[name]) {
		r.verify(p)
	}
}

func isPinned(record store.Plugin) bool {
	return len(record.Granted) > 0 && !slices.Contains(record.Granted, ask.KeepOnChange)
}

func (r *Registry) standing(p *plugin) ask.Files {
	switch record := r.recordOf(p); {
	case slices.Contains(record.Granted, ask.KeepOnChange):
		return ask.Unpinned
	case record.Changed:
		return ask.Changed
	}
	return ask.Pinned
}

func (r *Registry) verify(p *plugin) {
	r.changing.Lock()
	defer r.changing.Unlock()
	if isPinned(r.recordOf(p)) {
		r.verifyChanging(p)
	}
}

// verifyChanging reads a plugin's files, ends any grants that were pinned to others,
// and returns their digest.
func (r *Registry) verifyChanging(p *plugin) (digest string) {
	files, record := sumFiles(p.Dir), r.recordOf(p)
	// Not before the grants have ended, or a request could find its file in order.
	defer p.files.Store(&files)
	if digest = files.digest(); !isPinned(record) || record.Files == digest {
		return digest
	}
	var ended []string
	if record.Files == "" {
		record.Files = digest // it was granted before grants were pinned
	} else {
		ended, record.Granted, record.Files, record.Changed = record.Granted, nil, "", true
	}
	records := r.with(p, record)
	r.putInForce(p, records, false, ended...)
	// If this is not stored, the next start compares the files again.
	err := r.config.Commit(store.Change{Plugins: records, Protective: true})
	for _, permission := range ended {
		entry := grantEntry("host", p.ID, permission, false)
		entry.Reason = audit.FilesChanged
		_ = r.record(entry, audit.Started) // a revocation happens regardless
		_ = r.record(entry, control.Outcome(err))
	}
	return digest
}
