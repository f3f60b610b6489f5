apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: only-dns}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
# Namespaces opt in with labels: lectern/reaches-gateway and lectern/reaches-metrics.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gateway}
spec:
  podSelector: {matchLabels: {lectern/role: gateway}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {lectern/reaches-gateway: "true"}}}]
      ports: [{port: http}, {port: grpc}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics-and-https}
spec:
  podSelector: {matchLabels: {lectern/runs: lectern}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {lectern/reaches-metrics: "true"}}}]
      ports: [{port: metrics}]
  # For models, the sign-in provider, the LMS and an outside S3.
  egress:
    - ports: [{port: 443}]
