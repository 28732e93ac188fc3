# What the overlays share. It has no store, so apply ../single or ../replicated instead.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - deployment.yaml
  - service.yaml
  - route.yaml
  - network-policy.yaml

# The map's name ends in a hash of its content, so a change of settings replaces the pods.
configMapGenerator:
  - name: turnhall
    literals:
      - TURNHALL_BOT_WORKERS=1
      # The memory limit in deployment.yaml allows for this many.
      - TURNHALL_MAX_WATCHERS=10000
      # Wherever a gateway's pods may be. Narrow it to your cluster's range.
      - TURNHALL_TRUSTED_PROXY=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16
