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

// granted needs the permission to be both declared now and granted.
func (r *Registry) granted(p *plugin, permission string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(p.Permissions, permission) && slices.Contains(r.records[p.ID].Granted, permission)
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
	if p == nil || !slices.Contains(p.Permissions, grant.Permission) {
		return &control.Error{Code: control.NotFound, Message: messages.Text("grant.undeclared")}
	}
	r.changing.Lock()
	defer r.changing.Unlock()

	record := r.records[p.ID]
	record.Granted = slices.DeleteFunc(slices.Clone(record.Granted), func(name string) bool { return name == grant.Permission })
	if grant.Granted {
		record.Granted = append(record.Granted, grant.Permission)
	}
	records := maps.Clone(r.records)
	records[p.ID] = record

	defer func() { _ = r.record(grant, control.Outcome(err)) }() // too late to refuse
	if !grant.Granted {
		r.putInForce(p, records, grant) // before any wait for the disk
	}
	if err := r.record(grant, audit.Started); err != nil && grant.Granted {
		return control.Unaudited(err)
	}
	switch err := r.config.Commit(store.Change{Plugins: records, Protective: !grant.Granted}); {
	case err != nil && grant.Granted:
		return &control.Error{Code: control.StorageFailed, Message: messages.Text("grant.unsaved", "Cause", err.Error())}
	case err != nil:
		return &control.Error{Code: control.StorageFailed, Message: messages.Text("revoke.unsaved", "Cause", err.Error()), InEffect: true}
	case grant.Granted:
		r.putInForce(p, records, grant)
	}
	return nil
}

func (r *Registry) putInForce(p *plugin, records map[string]store.Plugin, grant wire.Grant) {
	r.mu.Lock()
	r.records = records
	r.mu.Unlock()
	r.enforce(p)
	r.config.Changed(p.ID, grant.Permission, grant.Granted)
}

// record names the change as, say, "grant/tidy/desktop.control". Both parts have
// been matched against a manifest, so neither is free text.
func (r *Registry) record(grant wire.Grant, outcome string) error {
	verb := "revoke/"
	if grant.Granted {
		verb = "grant/"
	}
	return r.config.Audit.Record(audit.Entry{
		Time: time.Now().UTC(), Caller: string(control.User), Operation: verb + grant.Plugin + "/" + grant.Permission,
		Risk: string(control.Dangerous), Outcome: outcome,
	})
}
