//go:build !js

package host

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

func hostOf(to proxy.Destination) store.Host {
	return store.Host{Address: to.String(), Local: to.Local}
}

// covers reports whether an answer about a host holds for a destination. One given
// for the internet does not hold once the name proves to be local.
func covers(host store.Host, to proxy.Destination) bool {
	return host.Address == to.String() && (host.Local || !to.Local)
}

func anyCovers(hosts []store.Host, to proxy.Destination) bool {
	return slices.ContainsFunc(hosts, func(host store.Host) bool { return covers(host, to) })
}

// withHost and withoutHost leave their argument as it is. An address is listed once.
func withHost(hosts []store.Host, to proxy.Destination) []store.Host {
	if anyCovers(hosts, to) {
		return hosts
	}
	return append(withoutHost(hosts, to.String()), hostOf(to))
}

func withoutHost(hosts []store.Host, address string) []store.Host {
	return slices.DeleteFunc(slices.Clone(hosts), func(host store.Host) bool { return host.Address == address })
}

func (s *session) allows(to proxy.Destination) bool {
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	return s.allowsLocked(to)
}

func (s *session) allowsLocked(to proxy.Destination) bool {
	return !s.deletedLocked() && (anyCovers(s.record.Hosts, to) || anyCovers(s.host.allowances[s.project.Dir()].Hosts, to))
}

// allowHost allows a destination for the rest of the session.
func (s *session) allowHost(to proxy.Destination) error {
	h := s.host
	_, err := h.edit(s.id, func(record *store.Session) { record.Hosts = withHost(record.Hosts, to) })
	if err == nil {
		h.apply(func() {
			h.hostsRevision++
			h.settleAllowedLocked()
		})
	}
	return err
}

// AllowInProject is the user's approval of a request for a host, for every session
// of its project.
func (h *Host) AllowInProject(ctx context.Context, id int) error {
	r, err := h.take(control.User, id, wire.Approve)
	if err != nil {
		return err
	}
	return r.carryOut(ctx, func() error {
		if !r.forHost() {
			return refuse(control.InvalidParams, "request.noHost", "Number", strconv.Itoa(id))
		}
		return h.allowHostIn(r.session.project.Dir(), r.to)
	})
}

func (h *Host) allowHostIn(dir string, to proxy.Destination) error {
	h.disk.Lock()
	defer h.disk.Unlock()
	h.mu.Lock()
	count := len(withHost(h.allowances[dir].Hosts, to))
	h.mu.Unlock()
	if count > limits.AllowedHosts {
		return refuse(control.LimitExceeded, "limit.projectHosts", "Max", strconv.Itoa(limits.AllowedHosts))
	}
	return h.allowHoldingDisk(h.settings, dir, func(a *store.Allowance) { a.Hosts = withHost(a.Hosts, to) }, h.settleAllowedLocked)
}

// settleAllowedLocked approves every request for a host that now needs no answer.
func (h *Host) settleAllowedLocked() {
	for _, r := range h.requests {
		if r.forHost() && r.session.allowsLocked(r.to) {
			if anyCovers(h.allowances[r.session.project.Dir()].Hosts, r.to) {
				r.entry.Note = messages.Text("host.always")
			}
			r.settleLocked(transcript.Approved)
		}
	}
}

// AllowedHosts lists the projects that have any: first a project's own, and then
// its sessions', newest first.
func (h *Host) AllowedHosts() []wire.ProjectHosts {
	h.mu.Lock()
	defer h.mu.Unlock()
	byDir := map[string][]wire.AllowedHost{}
	add := func(dir string, session int, hosts []store.Host) {
		for _, host := range hosts {
			byDir[dir] = append(byDir[dir], wire.AllowedHost{Address: host.Address, Local: host.Local, Session: session})
		}
	}
	for dir, allowance := range h.allowances {
		add(dir, 0, allowance.Hosts)
	}
	for _, s := range slices.Backward(h.oldest) {
		add(s.project.Dir(), s.number, s.record.Hosts)
	}
	list := make([]wire.ProjectHosts, 0, len(byDir))
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		list = append(list, wire.ProjectHosts{Path: dir, Hosts: byDir[dir]})
	}
	return list
}

// FindHost says why there is no such host to remove, if so.
func (h *Host) FindHost(which wire.HostArgs) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := h.findHostLocked(which)
	return err
}

// findHostLocked returns the session that has the host, or nil if its project does.
func (h *Host) findHostLocked(which wire.HostArgs) (owner *session, err error) {
	var hosts []store.Host
	if which.Session == 0 {
		hosts = h.allowances[which.Path].Hosts
	} else if p := h.projects[which.Path]; p != nil {
		if i := slices.IndexFunc(p.sessions, func(s *session) bool { return s.number == which.Session }); i >= 0 {
			owner, hosts = p.sessions[i], p.sessions[i].record.Hosts
		}
	}
	if len(withoutHost(hosts, which.Address)) == len(hosts) {
		return nil, refuse(control.NotFound, "host.missing")
	}
	return owner, nil
}

// RemoveHost takes effect at once, and is stored as soon as it can be.
func (h *Host) RemoveHost(ctx context.Context, which wire.HostArgs) (err error) {
	var protectHoldingDisk func() error
	h.apply(func() { protectHoldingDisk, err = h.removeHostLocked(which) })
	if err != nil {
		return err
	}
	placed(ctx)
	h.disk.Lock()
	defer h.disk.Unlock()
	if err := protectHoldingDisk(); err != nil {
		return unsaved("host.unsaved", "Host", which.Address, "Cause", err.Error())
	}
	return nil
}

func (h *Host) removeHostLocked(which wire.HostArgs) (protectHoldingDisk func() error, err error) {
	s, err := h.findHostLocked(which)
	if err != nil {
		return nil, err
	}
	h.hostsRevision++
	if s == nil {
		h.allowances = h.allowances.with(which.Path, func(a *store.Allowance) { a.Hosts = withoutHost(a.Hosts, which.Address) })
		return h.protectAllowancesHoldingDisk, nil
	}
	s.record.Hosts = withoutHost(s.record.Hosts, which.Address)
	s.markUnsavedLocked()
	return s.protectHoldingDisk, nil
}
