apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "harmonies.metadata" (list . "pods") | nindent 2 }}
automountServiceAccountToken: false
