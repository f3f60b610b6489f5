apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../worker]
nameSuffix: -slides
labels:
  - {pairs: {lectern/role: slides}, includeSelectors: true}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: "2", memory: 1Gi, ephemeral-storage: 20Gi}, limits: {memory: 2Gi}}
