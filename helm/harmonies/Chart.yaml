apiVersion: v2
name: harmonies
description: An unofficial server for the board game Harmonies
type: application
version: 1.2.0
appVersion: "1.2.0"
kubeVersion: ">=1.27.0-0"
