//go:build js

package duration_test

import (
	"slices"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/duration"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

func mount(t *testing.T, inputs *duration.Select) *uitest.Page {
	return uitest.MountFunc(t, func() app.UI { s := *inputs; return &s }, primitives.Styles.CSS)
}

func TestAnUnusualValueStaysOnOfferInEitherLanguage(t *testing.T) {
	inputs := &duration.Select{Value: "1h30m"}
	inputs.OnChange = func(d preset.Duration) { inputs.Value = d }
	page := mount(t, inputs)
	page.Role("radiogroup", "Duration").Role("radio").ExpectCount(5)
	page.Role("radio", "1 hour 30 minutes").ExpectChecked().Press("ArrowDown")
	page.Role("radio", "This turn").ExpectChecked().ExpectFocused()
	page.ExpectAccessible()

	page.Update(func() { inputs.Locale.Lang = "zh" })
	page.Role("radio", "本轮").ExpectChecked()
	page.Role("radiogroup", "时长").Role("radio", "1 小时 30 分钟").Click()
	if inputs.Value != "1h30m" {
		t.Errorf("the value is %q", inputs.Value)
	}
}

func TestItShowsItsOwnersValueWhateverWasClicked(t *testing.T) {
	var asked []preset.Duration
	page := mount(t, &duration.Select{OnChange: func(d preset.Duration) { asked = append(asked, d) }})
	page.Role("radio", "1 hour").Click()
	page.Role("radio", "Until changed").ExpectChecked()
	if !slices.Equal(asked, []preset.Duration{"1h"}) {
		t.Errorf("it asked for %q", asked)
	}
}
