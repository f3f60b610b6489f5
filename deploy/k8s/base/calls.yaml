# The workers that the gateway calls over gRPC, and waits for.
apiVersion: v1
kind: Service
metadata: {name: summarize}
spec:
  selector: {lectern/role: summarize}
  ports: [{name: grpc, port: 9000}]
---
apiVersion: v1
kind: Service
metadata: {name: topics}
spec:
  selector: {lectern/role: topics}
  ports: [{name: grpc, port: 9000}]
---
apiVersion: v1
kind: Service
metadata: {name: delivery}
spec:
  selector: {lectern/role: delivery}
  ports: [{name: grpc, port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: calls-from-the-gateway}
spec:
  podSelector: {matchExpressions: [{key: lectern/role, operator: In, values: [summarize, topics, delivery]}]}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {lectern/role: gateway}}}]
      ports: [{port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: calls-to-workers}
spec:
  podSelector: {matchLabels: {lectern/role: gateway}}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchExpressions: [{key: lectern/role, operator: In, values: [summarize, topics, delivery]}]}}]
      ports: [{port: 9000}]
