// Code generated from locales/composer/*.toml by locales/generate. DO NOT EDIT.

package conversation

import "github.com/interlock/interlock/locales"

var composerMessages = locales.Catalog{
	"en": {
		"composer.failed":      "The message was not sent. {{.Cause}}",
		"composer.name":        "Message",
		"composer.placeholder": "Write a message",
		"composer.send":        "Send",
		"composer.sending":     "Sending",
		"composer.stop":        "Stop",
		"composer.unknown":     "Not yet known whether this arrived",
	},
	"zh": {
		"composer.failed":      "消息没有发出。{{.Cause}}",
		"composer.name":        "消息",
		"composer.placeholder": "输入消息",
		"composer.send":        "发送",
		"composer.sending":     "正在发送",
		"composer.stop":        "停止",
		"composer.unknown":     "尚不确定是否已送达",
	},
}
