//go:build js

package sessions_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/sessions"
	"github.com/interlock/interlock/ui/uitest"
)

type hostsPage struct {
	*uitest.Page
	inputs   sessions.AllowedHosts
	stored   []sessions.ProjectHosts
	loads    fake.Backend[struct{}]
	removals fake.Backend[string]
}

func mountHosts(t *testing.T, stored ...sessions.ProjectHosts) *hostsPage {
	p := &hostsPage{stored: stored}
	p.inputs.Load = func() ([]sessions.ProjectHosts, error) { return p.stored, p.loads.Call(struct{}{}) }
	p.inputs.Remove = func(path string, host sessions.Host) error {
		return p.removals.Call(fmt.Sprint(path, " ", host.Address, " ", host.Session))
	}
	p.Page = uitest.MountFunc(t, func() app.UI { hosts := p.inputs; return &hosts }, styles...)
	return p
}

func TestAHostIsRemovedFromTheRowThatWasPressed(t *testing.T) {
	hosts := []sessions.Host{{Address: "a.example:443"}, {Address: "10.0.0.2:80", Local: true, Session: 4}}
	p := mountHosts(t, sessions.ProjectHosts{Path: "/<b>shop</b>", Hosts: hosts})
	p.loads.Answer(p.Page, nil)
	rows := p.Role("list", "/<b>shop</b>").Role("listitem")
	rows.Nth(1).ExpectText("10.0.0.2:80 Session #4 · On this computer or its network")
	p.ExpectAccessible()

	p.Button("Remove a.example:443 (Every session)").DoubleClick()
	rows.ExpectCount(2)
	p.stored = []sessions.ProjectHosts{{Path: "/shop", Hosts: hosts[1:]}}
	p.removals.Answer(p.Page, errors.New("removed, but not saved"))
	p.loads.Answer(p.Page, nil)
	p.Role("alert").ExpectText("removed, but not saved")
	p.Button("Remove *").ExpectCount(1).Click()
	p.removals.Answer(p.Page, nil)
	p.removals.Expect(t, "/<b>shop</b> a.example:443 0", "/shop 10.0.0.2:80 4")
}

func TestTheHostsFollowTheirRevisionAndTheLock(t *testing.T) {
	p := mountHosts(t)
	p.Role("status").ExpectText("Loading the hosts…")
	p.loads.Answer(p.Page, errors.New("gone"))
	p.Role("alert").ExpectText("The hosts could not be loaded. gone")
	p.Update(func() { p.inputs.Locked = true })
	p.Update(func() { p.inputs.Locked = false })
	p.loads.Answer(p.Page, nil)
	p.Role("status").ExpectText("No hosts are allowed yet.*")

	p.stored = []sessions.ProjectHosts{{Path: "/shop", Hosts: []sessions.Host{{Address: "a.example:443"}}}}
	p.Update(func() { p.inputs.Revision++ })
	p.loads.Answer(p.Page, nil)
	p.Update(func() { p.inputs.Locked, p.inputs.Locale.Lang = true, "zh" })
	p.Button("移除 a.example:443（所有会话）").ExpectDisabled()
}
