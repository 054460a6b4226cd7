//go:build js

package conversation_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/internal/fake"
	"github.com/interlock/interlock/ui/uitest"
)

func TestOptionSelectSaysWhatIsInForce(t *testing.T) {
	var backend fake.Backend[string]
	option := transcript.Option{Kind: transcript.Model, Value: "s", Choices: []transcript.Choice{{Value: "s", Label: "Small"}, {Value: "l", Label: "Large"}}}
	page := uitest.MountFunc(t, func() app.UI { return &conversation.OptionSelect{Option: option, Select: backend.Call} }, styles...)
	for _, label := range []string{"Small", "Large"} {
		page.Button("Model: Small").Click()
		page.Role("menuitemradio", label).Click()
	}
	backend.Answer(page, errors.New("it is gone"))
	page.Role("alert").ExpectText("That was not changed. it is gone")
	page.Button("Model: Small").ExpectEnabled()
	page.Update(func() { option.Next = "l" })
	page.Button("Model: Next: Large").Click()
	page.Role("menuitemradio", "Large").ExpectChecked()
	page.ExpectAccessible()
	backend.Expect(t, "l")
}

func TestAModelIsFoundByTypingPartOfItsName(t *testing.T) {
	option := transcript.Option{Kind: transcript.Model, Value: "vendor/model 0"}
	for n := range 60 {
		option.Choices = append(option.Choices, transcript.Choice{Value: "vendor/model " + strconv.Itoa(n)})
	}
	page := uitest.Mount(t, &conversation.OptionSelect{Option: option}, styles...)
	page.Button("Model: *").Click()
	for typed, want := range map[string]string{"vendor/model 42": "*42", "57": "*57"} {
		page.Press("Home")
		page.Type(typed)
		page.Role("menuitemradio", want).ExpectFocused()
	}
}

func TestUsageMeterShowsOnlyWhatWasReported(t *testing.T) {
	var usage transcript.Usage
	page := uitest.MountFunc(t, func() app.UI { return &conversation.UsageMeter{Usage: usage} }, styles...)
	for _, c := range []struct {
		usage transcript.Usage
		want  string
	}{
		{transcript.Usage{Used: 1499}, "1k tokens"},
		{transcript.Usage{Used: 84_000, Size: 200_000, Cost: 0.004, Currency: "USD"}, "42% Cost*<$0.01"},
		{transcript.Usage{Used: 1_250_000, Size: 1_000_000, Cost: 12, Currency: "CNY"}, "100% full Cost*12.00 CNY"},
	} {
		page.Update(func() { usage = c.usage })
		page.CSS(".il-usage").ExpectText(c.want)
	}
	page.Role("meter", "Context used").ExpectAttr("aria-valuetext", "1.3M of 1M tokens in the context window")
	page.ExpectAccessible()
}
