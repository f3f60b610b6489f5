apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway.yaml]
labels:
  - {pairs: {lectern/role: gateway}, includeSelectors: true}
