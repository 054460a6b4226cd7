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
		"image.adding":         "Adding an image",
		"image.attach":         "Attach images",
		"image.count":          "Images attached: {{.Count}}",
		"image.enlarge":        "Enlarge image {{.Number}}",
		"image.failed":         "“{{.Name}}” was not attached.",
		"image.large":          "It is larger than {{.MB}} MB.",
		"image.many":           "One message can have at most {{.Max}} images.",
		"image.name":           "Image {{.Number}}",
		"image.notTaken":       "Images cannot be sent here: this session takes only text.",
		"image.remove":         "Remove image {{.Number}}",
		"image.type":           "Only PNG, JPEG, GIF and WebP images can be.",
		"image.unreadable":     "It could not be read as an image.",
		"queued.edit":          "Edit queued message",
		"queued.remove":        "Remove queued message",
	},
	"zh": {
		"composer.failed":      "消息没有发出。{{.Cause}}",
		"composer.name":        "消息",
		"composer.placeholder": "输入消息",
		"composer.send":        "发送",
		"composer.sending":     "正在发送",
		"composer.stop":        "停止",
		"composer.unknown":     "尚不确定是否已送达",
		"image.adding":         "正在添加图片",
		"image.attach":         "附加图片",
		"image.count":          "已附加 {{.Count}} 张图片",
		"image.enlarge":        "放大图片 {{.Number}}",
		"image.failed":         "未能附加“{{.Name}}”。",
		"image.large":          "它超过了 {{.MB}} MB。",
		"image.many":           "一条消息最多可带 {{.Max}} 张图片。",
		"image.name":           "图片 {{.Number}}",
		"image.notTaken":       "这里不能发送图片：此会话只接受文字。",
		"image.remove":         "移除图片 {{.Number}}",
		"image.type":           "只能附加 PNG、JPEG、GIF 和 WebP 图片。",
		"image.unreadable":     "无法将它作为图片读取。",
		"queued.edit":          "编辑排队中的消息",
		"queued.remove":        "移除排队中的消息",
	},
}
