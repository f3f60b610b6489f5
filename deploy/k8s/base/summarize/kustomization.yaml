apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../worker]
nameSuffix: -summarize
labels:
  - {pairs: {lectern/role: summarize}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: "2", memory: 1Gi, ephemeral-storage: 5Gi}, limits: {memory: 4Gi}}
