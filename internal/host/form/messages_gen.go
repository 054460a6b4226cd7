// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package form

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"form.choice":   "“{{.Field}}” takes only the choices that it lists.",
		"form.date":     "“{{.Field}}” must be a date, such as 2030-01-31.",
		"form.dateTime": "“{{.Field}}” must be a date and time with its zone, such as 2030-01-31T09:00:00Z.",
		"form.email":    "“{{.Field}}” must be an e-mail address.",
		"form.empty":    "Pick an answer, or decline the question.",
		"form.few":      "Pick at least {{.Limit}} for “{{.Field}}”.",
		"form.integer":  "“{{.Field}}” must be a whole number of up to 15 digits.",
		"form.large":    "“{{.Field}}” must be at most {{.Limit}}.",
		"form.long":     "“{{.Field}}” is too long. Its greatest length is {{.Limit}}.",
		"form.many":     "Pick at most {{.Limit}} for “{{.Field}}”.",
		"form.number":   "“{{.Field}}” must be a number.",
		"form.pattern":  "“{{.Field}}” must match {{.Pattern}}",
		"form.required": "“{{.Field}}” needs an answer.",
		"form.short":    "“{{.Field}}” is too short. Its least length is {{.Limit}}.",
		"form.small":    "“{{.Field}}” must be at least {{.Limit}}.",
		"form.twice":    "“{{.Field}}” was answered twice.",
		"form.uri":      "“{{.Field}}” must be a full address, such as https://example.com.",
	},
	"zh": {
		"form.choice":   "“{{.Field}}”只能从列出的选项中选择。",
		"form.date":     "“{{.Field}}”必须是日期，例如 2030-01-31。",
		"form.dateTime": "“{{.Field}}”必须是带时区的日期和时间，例如 2030-01-31T09:00:00Z。",
		"form.email":    "“{{.Field}}”必须是电子邮件地址。",
		"form.empty":    "请选择一个回答，或者拒绝回答。",
		"form.few":      "“{{.Field}}”至少要选 {{.Limit}} 项。",
		"form.integer":  "“{{.Field}}”必须是不超过 15 位的整数。",
		"form.large":    "“{{.Field}}”不能大于 {{.Limit}}。",
		"form.long":     "“{{.Field}}”太长，最多 {{.Limit}} 个字符。",
		"form.many":     "“{{.Field}}”最多只能选 {{.Limit}} 项。",
		"form.number":   "“{{.Field}}”必须是数字。",
		"form.pattern":  "“{{.Field}}”必须匹配 {{.Pattern}}",
		"form.required": "“{{.Field}}”必须回答。",
		"form.short":    "“{{.Field}}”太短，至少需要 {{.Limit}} 个字符。",
		"form.small":    "“{{.Field}}”不能小于 {{.Limit}}。",
		"form.twice":    "“{{.Field}}”的回答重复了。",
		"form.uri":      "“{{.Field}}”必须是完整的网址，例如 https://example.com。",
	},
}
