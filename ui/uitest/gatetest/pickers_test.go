//go:build js

package gatetest_test

import (
	"strconv"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/command"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/permission"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest/gatetest"
)

var styles = []string{primitives.Styles.CSS, command.Styles.CSS, conversation.Styles.CSS, permission.Styles.CSS}

func TestChip(t *testing.T) {
	gatetest.SweepCommon(t, gatetest.Picker{
		Styles: styles,
		Offer:  gatetest.Menu("Permission: *"),
		Timed:  true,
		Render: func(b *gatetest.Backend) app.UI {
			return &conversation.PermissionSelect{
				SessionID: b.Session, Presets: b.Presets, Value: b.Value, Revision: b.Revision, Locked: b.Locked,
				Duration: b.Duration, Submit: b.Command,
			}
		},
	})
}

func palette(b *gatetest.Backend) app.UI {
	session := permission.Session{
		Load:     func() (preset.List, preset.Name, error) { return b.Presets, b.Value, nil },
		Submit:   b.Command,
		Duration: b.Duration,
	}
	return &command.Palette{
		Commands: []command.Command{permission.Command(session, locales.Locale{})},
		Form:     &conversation.Composer{SessionID: b.Session, Send: b.Command},
		Scope:    b.Session, Locked: b.Locked, Revision: strconv.Itoa(b.Revision),
	}
}

func TestPopup(t *testing.T) {
	gatetest.Sweep(t, gatetest.Picker{Styles: styles, Render: palette, Offer: gatetest.Popup("/permission"), Timed: true})
}

func TestTyped(t *testing.T) {
	gatetest.Sweep(t, gatetest.Picker{Styles: styles, Render: palette, Offer: gatetest.Typed("/permission", "Send"), Timed: true})
}

func TestSettingsRow(t *testing.T) {
	gatetest.Sweep(t, gatetest.Picker{
		Styles: styles,
		Offer:  gatetest.Menu("Default permission: *"),
		Global: true,
		Render: func(b *gatetest.Backend) app.UI {
			return &permission.SettingsRow{
				Presets: b.Presets, Stored: permission.Default{Value: b.Value, Revision: b.Revision}, Locked: b.Locked,
				Save: func(d permission.Default) error { return b.Submit(d.Value) },
			}
		},
	})
}
