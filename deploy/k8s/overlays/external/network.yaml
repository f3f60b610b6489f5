apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: to-nats}
spec:
  podSelector: {matchLabels: {lectern/runs: lectern}}
  policyTypes: [Egress]
  egress: [{ports: [{port: 4222}]}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: to-postgres}
spec:
  podSelector: {matchLabels: {lectern/role: gateway}}
  policyTypes: [Egress]
  egress: [{ports: [{port: 5432}]}]
