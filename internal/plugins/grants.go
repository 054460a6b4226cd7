//go:build !js

package plugins

import (
	"maps"
	"slices"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/wire"
)

func (r *Registry) recordOf(p *plugin) store.Plugin {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.records[p.ID]
}

// granted needs the permission to be both declared now and granted.
func (r *Registry) granted(p *plugin, permission string) bool {
	return slices.Contains(p.Permissions, permission) && slices.Contains(r.recordOf(p).Granted, permission)
}

// enforce brings the gateway into line with a plugin's grant.
func (r *Registry) enforce(p *plugin) {
	if r.granted(p, ask.DesktopControl) {
		_ = r.config.Gateway.Grant(p.ID) // the id was checked with the manifest
	} else {
		r.config.Gateway.Revoke(p.ID)
	}
}

// Set gives or revokes a permission, for the user. It is not in the catalog, so
// that no plugin or MCP client can ask for it. A grant that cannot be audited and
// stored does not happen. A revocation happens regardless.
func (r *Registry) Set(grant wire.Grant) (err error) {
	p := r.find(grant.Plugin)
	if p == nil || !slices.Contains(p.Permissions, grant.Permission) && grant.Permission != ask.KeepOnChange {
		return &control.Error{Code: control.NotFound, Message: messages.Text("grant.undeclared")}
	}
	r.changing.Lock()
	defer r.changing.Unlock()

	// A grant is for the files as they are, and must not renew another that they have outdated.
	record := r.recordOf(p)
	if grant.Granted || grant.Permission == ask.KeepOnChange {
		digest := r.verifyChanging(p)
		record = r.recordOf(p)
		record.Files, record.Changed = digest, false
	}
	record.Granted = slices.DeleteFunc(slices.Clone(record.Granted), func(name string) bool { return name == grant.Permission })
	if grant.Granted {
		record.Granted = append(record.Granted, grant.Permission)
	}
	records, entry := r.with(p, record), grantEntry(control.User, p.ID, grant.Permission, grant.Granted)

	defer func() { _ = r.record(entry, control.Outcome(err)) }() // too late to refuse
	if !grant.Granted {
		r.putInForce(p, records, false, grant.Permission) // before any wait for the disk
	}
	if err := r.record(entry, audit.Started); err != nil && grant.Granted {
		return control.Unaudited(err)
	}
	switch err := r.config.Commit(store.Change{Plugins: records, Protective: !grant.Granted}); {
	case err != nil && grant.Granted:
		return &control.Error{Code: control.StorageFailed, Message: messages.Text("grant.unsaved", "Cause", err.Error())}
	case err != nil:
		return &control.Error{Code: control.StorageFailed, Message: messages.Text("revoke.unsaved", "Cause", err.Error()), InEffect: true}
	case grant.Granted:
		r.putInForce(p, records, true, grant.Permission)
	}
	return nil
}

// with returns the records with one replaced. Its caller holds r.changing.
func (r *Registry) with(p *plugin, record store.Plugin) map[string]store.Plugin {
	records := maps.Clone(r.records)
	records[p.ID] = record
	return records
}

func (r *Registry) putInForce(p *plugin, records map[string]store.Plugin, granted bool, permissions ...string) {
	r.mu.Lock()
	r.records = records
	r.mu.Unlock()
	r.enforce(p)
	for _, permission := range permissions {
		r.config.Changed(p.ID, permission, granted)
	}
}

// grantEntry names the change as, say, "grant/tidy/desktop.control". Both parts have
// been matched against a manifest, so neither is free text.
func grantEntry(by control.Caller, plugin, permission string, granted bool) audit.Entry {
	verb := "revoke/"
	if granted {
		verb = "grant/"
	}
	return audit.Entry{Caller: string(by), Operation: verb + plugin + "/" + permission, Risk: string(control.Dangerous), Call: audit.NewCall()}
}

func (r *Registry) record(entry audit.Entry, outcome string) error {
	entry.Time, entry.Outcome = time.Now().UTC(), outcome
	return r.config.Audit.Record(entry)
}
