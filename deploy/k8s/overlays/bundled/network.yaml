apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: to-servers}
spec:
  podSelector: {matchLabels: {lectern/runs: lectern}}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchExpressions: [{key: lectern/server, operator: Exists}]}}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats-and-minio}
spec:
  podSelector: {matchExpressions: [{key: lectern/server, operator: In, values: [nats, minio]}]}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {lectern/runs: lectern}}}]
      ports: [{port: client}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres}
spec:
  podSelector: {matchLabels: {lectern/server: postgres}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {lectern/role: gateway}}
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}
      ports: [{port: client}]
