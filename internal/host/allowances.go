//go:build !js

package host

import (
	"maps"
	"reflect"

	"github.com/interlock/interlock/internal/host/store"
)

// allowances is what the user has allowed in each project, by folder.
type allowances map[string]store.Allowance

// with returns a changed copy. The change must not write into the slices it finds.
func (all allowances) with(dir string, change func(*store.Allowance)) allowances {
	changed := allowances{}
	maps.Copy(changed, all)
	allowance := changed[dir]
	change(&allowance)
	if changed[dir] = allowance; len(allowance.Hosts)+len(allowance.Agents) == 0 {
		delete(changed, dir)
	}
	return changed
}

// allowHoldingDisk stores settings with a change to a project's allowance. It then
// makes the same change to what is in force, which may have lost a host meanwhile.
func (h *Host) allowHoldingDisk(settings store.Settings, dir string, change func(*store.Allowance), applyLocked func()) error {
	h.mu.Lock()
	settings.Allowances = h.allowances.with(dir, change)
	h.mu.Unlock()
	return h.commitHoldingDisk(store.Change{Settings: &settings}, func() {
		h.allowances = h.allowances.with(dir, change)
		h.hostsRevision++
		applyLocked()
	})
}

// unsavedSettingsLocked returns the settings to store, if a removal is not yet in them.
func (h *Host) unsavedSettingsLocked() *store.Settings {
	if reflect.DeepEqual(h.allowances, allowances(h.settings.Allowances)) {
		return nil
	}
	settings := h.settings
	settings.Allowances = h.allowances
	return &settings
}

// protectAllowancesHoldingDisk stores removals that are already in force.
func (h *Host) protectAllowancesHoldingDisk() error {
	h.mu.Lock()
	settings := h.unsavedSettingsLocked()
	h.mu.Unlock()
	if settings == nil {
		return nil
	}
	err := h.store.Commit(store.Change{Settings: settings, Protective: true})
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		h.saveSoonLocked()
		return err
	}
	h.settings = *settings
	return nil
}
